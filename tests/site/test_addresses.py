"""A published address may end, but never comes to show another diagram."""

import random
import re

import pytest
from support.editing import open_workspace
from support.sites import Site, fence, pair

from linework.project.addresses import Keys, NameSources
from linework.project.fences import find_fences
from linework.workspace.places import Place

FENCES = [pair("MarkA"), pair("MarkB"), pair("MarkC"), "title: 订单\n" + pair("MarkD")]
FENCES += ["title: Flow\n" + pair("MarkE"), "title: Twin\n" + pair("MarkF")]
FENCES += ["title: Twin\n" + pair("MarkG"), "title: Named\n" + pair("MarkH"), pair("MarkI")]


def addresses(site):
    site.build()
    return {x.name: re.search(r"Mark\w", x.read_text())[0] for x in site.assets("*.html")}


def test_ids_neighbours_and_edits_leave_addresses_as_they_are(tmp_path):
    files = {"v1/plan.mmd": "graph LR\n MarkJ", "v2/plan.mmd": "graph LR\n MarkK"}
    site = Site(tmp_path, files | {"index.md": "".join(map(fence, FENCES)) + "![](v1/plan.mmd)"})
    before = addresses(site)
    assert len(before) == 10

    with open_workspace(tmp_path) as workspace:
        places = [Place(tmp_path / "docs", "index.md", "diagram", str(n)) for n in range(1, 8)]
        edits = [(x, x.read() + b"  - Other -> Added\n") for x in places]
        edited = [workspace.with_id(x, text).decode() for x, text in edits]
    assert all(text.count("id: ") == 1 for text in edited)
    by_hand = ["id: chosen\n" + FENCES[7], "id: mine\n" + FENCES[8]]
    neighbours = [pair("MarkL"), "title: 支付\n" + pair("MarkM"), "title: Flow\n" + pair("MarkN")]
    page = "".join(map(fence, [*neighbours, *reversed(edited), *by_hand]))
    site.write("index.md", f"![](v2/plan.mmd)\n\n{page}![](v1/plan.mmd)")
    after = addresses(site)
    assert before.items() <= after.items()
    shown = re.findall(r'data-lw-name="([\w-]+)"', site.html())
    assert {before[name] for name in before if name[:-5] not in shown} == {"MarkH", "MarkI"}


def test_an_id_a_title_and_a_file_beside_the_page_have_their_released_addresses(tmp_path):
    page = fence("id: checkout\n" + pair("MarkA")) + fence("title: Big Plan\n" + pair("MarkB"))
    site = Site(tmp_path, {"index.md": page + "![](flow.mmd)", "flow.mmd": "graph LR\n MarkC"})
    released = {
        "big-plan-a7f9ec.html": "MarkB",
        "checkout-a7205e.html": "MarkA",
        "flow-a8486d.html": "MarkC",
    }
    assert released.items() <= addresses(site).items()


@pytest.mark.parametrize("seed", range(20))
def test_no_order_or_neighbour_gives_one_key_to_two_diagrams(seed):
    rng = random.Random(seed)
    titles = ["", "", "Flow", "flow!", "订单", "支付", "2024", "🙂", "long " * 20]
    texts = [(rng.choice(["", "", "id: flow\n", "id: x\n"]) + pair(f"n{n}")) for n in range(12)]
    diagrams = [NameSources.of_fence(find_fences(fence(x))[0], rng.choice(titles)) for x in texts]

    def keys_of(order):
        (keys := Keys()).add(order)
        return {each: keys.all_keys(each) for each in order}

    keys = keys_of(diagrams)
    assert keys == keys_of(rng.sample(diagrams, len(diagrams)))
    given = [key for each in keys.values() for key in each]
    assert len(set(given)) == len(given)
