import json
from io import BytesIO

import pytest
from PIL import Image

import linework
from linework.diagnostics import DiagramError
from linework.icons import IconLibrary, installed
from linework.icons.aliases import ALIASES
from linework.scene.raster import rasterise

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h2v2H0z"/></svg>'
RED = (255, 0, 0, 255)


def library(*sets, root=None):
    return IconLibrary.of_project(linework.Options(icons=sets, root=root))


def error_of(icons, name):
    with pytest.raises(DiagramError) as raised:
        icons.read(name)
    return raised.value.diagnostics[0]


@pytest.fixture
def without_the_extra(monkeypatch):
    monkeypatch.setattr(installed, "find_spec", lambda name: None)
    installed.installed_set.cache_clear()
    yield
    installed.installed_set.cache_clear()


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("aws/lambda", "aws/lambda"),
        ("AWS/Amazon Simple_Storage_Service", "aws/s3"),
        ("aws/route53", "aws/route-53"),
        ("aws/nat-gateway", "aws/vpc-nat-gateway"),
        ("azure/aks", "azure/kubernetes-services"),
        ("azure/load-balancer", "azure/load-balancers"),
        ("gcp/cloud-run", "gcp/run"),
        ("kubernetes/StatefulSet", "k8s/stateful-set"),
        ("k8s/svc", "k8s/service"),
        ("logos:docker-icon", "logos/docker"),
        ("fa:fa-car", "fa/car"),
        ("fa:fa-twitter", "fa/twitter"),
        ("fa:fa-bell-o", "fontawesome/regular/bell"),
        ("far:fa-car", "fa/car"),
        ("simple/Node.js", "simple/nodedotjs"),
        ("internet", "lucide/globe"),
        ("disk", "lucide/hard-drive"),
    ],
)
def test_an_icon_answers_to_its_names(typed, name):
    assert library().first("no/such-icon", typed) == name
    assert library().read(typed) == library().read(name)


def test_every_alias_leads_to_an_icon():
    for prefix, aliases in ALIASES.items():
        assert set(aliases.values()) <= set(installed.installed_set(prefix).names), prefix


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("simple/kafka", "simple/apachekafka"),
        ("aws/lamda", "aws/lambda"),
        ("asw/s3", "aws/s3"),
        ("kafka", "logos/kafka"),
    ],
)
def test_an_unknown_name_suggests_what_was_meant(typed, meant):
    assert error_of(library(), typed).hint == f'did you mean "{meant}"?'


def test_a_search_ranks_names_and_aliases_and_can_keep_to_a_set():
    def names(query):
        return [match.name for match in library().search(query)]

    assert names("kafka")[0] == "logos/kafka"
    assert {"aws/msk", "simple/apachekafka"} <= set(names("kafka"))
    assert names("postgres")[0] == "logos/postgresql"
    assert names("aws queue") == names("aws/queue") != []
    assert all(name.startswith("k8s/") for name in names("k8s/"))
    assert names("zzzzqq") == []


def test_without_the_extra_its_sets_name_it_and_the_others_work(without_the_extra):
    icons = library()
    assert error_of(icons, "k8s/pod").hint == "pip install 'linework[icons]'"
    assert icons.first("k8s/pod", "logos/kubernetes") == "logos/kubernetes"
    assert "azure" in icons.missing_sets()
    assert icons.search("azure/vm") == []


def test_a_folder_comes_first_whatever_the_case_of_its_files(tmp_path):
    (brand := tmp_path / "Brand").joinpath("AWS").mkdir(parents=True)
    (brand / "AWS/S3.SVG").write_text(SQUARE)
    Image.new("RGB", (4, 4)).save(brand / "Our Logo.png")
    icons = library(brand)
    assert icons.read("aws/s3") == SQUARE.encode()
    assert icons.read("brand/our-logo") == icons.read("our-logo")
    assert icons.first("aws/rds") == "aws/rds"
    assert icons.read(icons.search("our logo")[0].name).startswith(b"\x89PNG")


def test_a_link_out_of_the_project_is_not_followed(tmp_path):
    (folder := tmp_path / "project/icons").mkdir(parents=True)
    (tmp_path / "secret.svg").write_text(SQUARE)
    (folder / "a.svg").symlink_to(tmp_path / "secret.svg")
    icons = library(folder, root=folder.parent)
    assert error_of(icons, "a").code == "file.outside"
    assert error_of(icons, "../../secret").code == "icon.unknown"


def iconify(tmp_path, **more):
    """Its icon is 4 by 2, and red in its top left corner."""
    icon = {"body": '<path fill="red" d="M10 0h1v1h-1z"/>', "left": 10, "width": 4}
    data = {"prefix": "own", "height": 2, "icons": {"a": icon}} | more
    (tmp_path / "own.json").write_text(json.dumps(data), "utf-8-sig")
    return library(tmp_path / "own.json")


@pytest.mark.parametrize(
    ("name", "size", "red"),
    [
        ("same", (4, 2), (0, 0)),
        ("mirrored", (4, 2), (3, 0)),
        ("turned", (2, 4), (1, 0)),
        ("turned-twice", (4, 2), (3, 1)),
        ("mirrored-and-turned", (2, 4), (1, 3)),
        ("mirrored-twice", (4, 2), (0, 0)),
    ],
)
def test_iconify_aliases_add_up_their_turns_and_flips(tmp_path, name, size, red):
    aliases = {
        "same": {"parent": "a"},
        "mirrored": {"parent": "same", "hFlip": True},
        "turned": {"parent": "a", "rotate": 1},
        "turned-twice": {"parent": "turned", "rotate": 1},
        "mirrored-and-turned": {"parent": "mirrored", "rotate": 1},
        "mirrored-twice": {"parent": "mirrored", "hFlip": True},
    }
    svg = iconify(tmp_path, aliases=aliases).read(f"own:{name}").decode()
    image = Image.open(BytesIO(rasterise(svg, (), None, 0))).convert("RGBA")
    assert (image.size, image.getpixel(red)) == (size, RED)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"aliases": {"b": {"parent": "b"}}}, "round in a circle"),
        ({"aliases": {"b": {"parent": "gone"}}}, "'gone' is missing"),
        ({"icons": {"b": {}}}, "'body' is missing"),
        ({"icons": {"b": {"body": "<g"}}}, "is damaged"),
        ({"icons": {"b": 1}}, "is damaged"),
        ({"icons": {"b": {"body": "", "width": float("nan")}}}, "a size above 0"),
        ({"icons": []}, "own.json: not an Iconify icon set"),
    ],
)
def test_a_damaged_iconify_file_says_what_is_wrong(tmp_path, more, cause):
    found = error_of(iconify(tmp_path, **more), "own/b")
    assert (found.code, cause in found.message) == ("icon.invalid", True), found
