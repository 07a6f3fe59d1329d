import random

from linework.project.fences import find_fences
from linework.workspace.fence_positions import surroundings, with_fence_back

FENCE = "```diagram\nid: d\n```"
BLOCKS = ["Text", "# Title", "```\n# code\n\n```", "!!! note\n\n    Text", "- a\n- b", "> Quote"]
NESTINGS = [("", ""), ("!!! tip\n\n", "    "), ('=== "A"\n', "    "), ("> Hi\n>\n", "> ")]


def removed(page):
    [fence] = find_fences(page)
    return page[: fence.span[0]] + page[fence.span[1] :], surroundings(page, fence)


def test_an_unchanged_page_gets_its_very_bytes_back():
    for seed in range(300):
        rng = random.Random(seed)
        opening, prefix = rng.choice(NESTINGS)
        blocks = rng.choices(BLOCKS, k=rng.randrange(6))
        nested = opening + "\n".join(prefix + line for line in FENCE.split("\n"))
        blocks.insert(rng.randint(0, len(blocks)), nested)
        page = rng.choice(["", "\ufeff"]) + "\n\n".join(blocks) + rng.choice(["", "\n"])
        page = page.replace("\n", rng.choice(["\n", "\r\n"]))
        assert with_fence_back(*removed(page), "diagram", "id: d\n") == page, seed


def test_a_fence_that_was_stored_without_the_text_below_it_returns_too():
    page = "# A\n\n!!! note\n\n    Text\n\n    ```diagram\n    id: d\n    ```\n\n    More\n\nEnd\n"
    without, around = removed(page)
    around = {key: around[key] for key in ("before", "opening", "closing")}
    changed = without.replace("Text", "Text, changed")
    back = with_fence_back(changed, around, "diagram", "id: d\n")
    assert back == page.replace("Text", "Text, changed")


def test_in_a_page_that_was_written_anew_it_goes_last():
    _, around = removed(f"# A\n\nOne\n\n{FENCE}\n\nTwo\n")
    assert with_fence_back("# B\n\nX\n", around, "diagram", "id: d\n") == f"# B\n\nX\n\n{FENCE}\n"
