import json
import re

from support.sites import Site, fence

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h2v2H0z"/></svg>'


def icon_set(used="M0 0h9v9z", unused="M1 1h7v7z"):
    bodies = {"used": used, "unreleased-product": unused}
    icons = {name: {"body": f'<path d="{path}"/>'} for name, path in bodies.items()}
    return json.dumps({"prefix": "ours", "icons": icons})


def test_the_cache_the_sign_off_and_publishing_follow_a_projects_sets(tmp_path):
    icons = "ours/used", "aws/s3", "fa:fa-car", "k8s/pod"
    page = "".join(fence(f"nodes: {{a: {{icon: '{name}'}}}}") for name in icons)
    pages = {"index.md": page, "ours.json": icon_set(), "../icons/README.txt": ""}
    site = Site(tmp_path, pages, {"icons": ["docs/ours.json", "icons"]})
    strict = site.config["plugins"][0]["linework"] | {"require_review": True}

    def hashes():
        plain = (tmp_path / "mkdocs.yml").read_text()
        site.write("../mkdocs.yml", json.dumps(site.config | {"plugins": [{"linework": strict}]}))
        said = site.run("-m", "linework", "check").stdout
        site.write("../mkdocs.yml", plain)
        return re.findall(r"\(hash (\w+)\)", said)

    assert "4 drawn, 0 from the cache" in site.build()
    assert "unreleased-product" not in site.published_text()
    assert "0 drawn, 4 from the cache" in site.build()
    first = hashes()
    site.write("ours.json", icon_set(unused="M2 2h3v3z"))
    assert hashes() == first

    site.write("ours.json", icon_set(used="M2 2h3v3z"))
    site.write("../icons/AWS/S3.svg", SQUARE)
    assert [a == b for a, b in zip(first, hashes(), strict=True)] == [False, False, True, True]
    before = {path.read_bytes() for path in site.assets("*.svg")}
    site.build()
    assert len({path.read_bytes() for path in site.assets("*.svg")} - before) == 2


def test_a_set_that_is_not_there_is_a_mistake_in_the_options(tmp_path):
    said = Site(tmp_path, {"index.md": ""}, {"icons": "gone"}).run("-m", "linework", "icons").stdout
    assert 'the option "icons" names "gone"' in said
