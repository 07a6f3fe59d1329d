"""Packs the icon sets of the npm packages beside it for the wheel. The build hook runs it.

Each set becomes an index, `SET.json`, and compressed Iconify files, `shards/SET-LETTER.xz`, so that
drawing one icon unpacks only those with the same first letter.
"""

from __future__ import annotations

import json
import lzma
import re
import shutil
import zlib
from collections import Counter, defaultdict
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).parent
PACKAGES = HERE / "node_modules"
LARGEST_LOGO = 100_000
"""In bytes. Six logos are larger, and would take a fifth of the room of all the others."""

AWS_SHORT_NAMES = {
    "certificate-manager": "acm",
    "cloud-development-kit": "cdk",
    "command-line-interface": "cli",
    "database-migration-service": "dms",
    "elastic-block-store": "ebs",
    "elastic-container-registry": "ecr",
    "elastic-container-service": "ecs",
    "elastic-file-system": "efs",
    "elastic-kubernetes-service": "eks",
    "elastic-load-balancing": "elb",
    "identity-access-management": "iam",
    "identity-and-access-management": "iam",
    "key-management-service": "kms",
    "managed-streaming-for-apache-kafka": "msk",
    "managed-workflows-for-apache-airflow": "mwaa",
    "opensearch-service": "opensearch",
    "simple-email-service": "ses",
    "simple-notification-service": "sns",
    "simple-queue-service": "sqs",
    "simple-storage-service": "s3",
    "simple-storage-service-glacier": "s3-glacier",
    "virtual-private-cloud": "vpc",
    "virtual-private-cloud-vpc": "vpc-group",
}


class Pack(NamedTuple):
    icons: dict[str, dict[str, Any]]
    aliases: dict[str, str]


def pack_all(out: Path) -> None:
    packs = {
        "aws": aws(),
        "logos": logos(),
        "lucide": lucide(),
        **{f"fa-{style}": iconify(f"fa7-{style}") for style in ("solid", "regular", "brands")},
    }
    shutil.rmtree(out, ignore_errors=True)
    (out / "shards").mkdir(parents=True)
    for name, pack in packs.items():
        write(out, name, pack)
    shutil.copy(PACKAGES / "aws-icons/LICENSE", out / "LICENSE-aws-icons.txt")
    # Last, since the build hook takes its age for the age of the whole.
    shutil.copy(HERE / "NOTICES.md", out)


def write(out: Path, name: str, pack: Pack) -> None:
    shards: dict[str, dict[str, Any]] = defaultdict(dict)
    for icon, data in sorted(pack.icons.items()):
        shards[icon[0]][icon] = data
    checksum = 0
    for letter, icons in shards.items():
        content = json.dumps({"prefix": name, "icons": icons}, separators=(",", ":")).encode()
        (out / f"shards/{name}-{letter}.xz").write_bytes(lzma.compress(content, preset=4))
        checksum = zlib.crc32(content, checksum)
    # The build cache reads only the indexes, so each tells its shards' content apart.
    index = {"checksum": checksum, "names": sorted(pack.icons), "aliases": pack.aliases}
    (out / f"{name}.json").write_text(json.dumps(index, separators=(",", ":")), "utf-8")


def iconify(package: str) -> Pack:
    data = json.loads((PACKAGES / "@iconify-json" / package / "icons.json").read_bytes())
    box = {key: data[key] for key in ("left", "top", "width", "height") if key in data}
    aliases = data.get("aliases", {}).items()
    return Pack(
        {name: box | icon for name, icon in data["icons"].items()},
        {name: alias["parent"] for name, alias in aliases if alias.keys() == {"parent"}},
    )


def lucide() -> Pack:
    """With lines as thin as those of Linework's own glyphs."""
    pack = iconify("lucide")
    for icon in pack.icons.values():
        icon["body"] = icon["body"].replace('stroke-width="2"', 'stroke-width="1.6"')
    return pack


def logos() -> Pack:
    """A wide logo with the product's name is unreadable as an icon, so its symbol replaces it."""
    icons, aliases = iconify("logos")
    for symbol in [name for name in icons if name.endswith("-icon")]:
        product = symbol.removesuffix("-icon")
        if product not in icons or icons[product]["width"] > 1.2 * icons[product]["height"]:
            icons[product], aliases[symbol] = icons.pop(symbol), product
    icons = {name: icon for name, icon in icons.items() if len(icon["body"]) <= LARGEST_LOGO}
    parents = {name: aliases.get(parent, parent) for name, parent in aliases.items()}
    return Pack(icons, {name: parent for name, parent in parents.items() if parent in icons})


def aws() -> Pack:
    """A service is `s3`, and one of its resources `s3-bucket`, or `bucket` if no other has one."""
    pack, resources = Pack({}, {}), []
    for folder in ("architecture-service", "architecture-group", "resource", "category"):
        for path in sorted((PACKAGES / "aws-icons/icons" / folder).glob("*.svg")):
            svg = path.read_text("utf-8")
            service, *rest = aws_words(path, svg)
            short, resource = AWS_SHORT_NAMES.get(service, service), "-".join(rest)
            name = "-".join(filter(None, [short, resource.removeprefix(f"{short}-")]))
            if name in pack.icons:
                name += "-" + folder.removeprefix("architecture-")
            if "dark" in rest or name in pack.icons:
                continue
            pack.icons[name] = from_svg(svg)
            pack.aliases["-".join([service, *rest])] = name
            resources += [(resource, name)] if resource else []
    counts = Counter(resource for resource, _ in resources)
    aliases = {resource: name for resource, name in resources if counts[resource] == 1}
    aliases |= pack.aliases
    return Pack(pack.icons, {alias: x for alias, x in aliases.items() if alias not in pack.icons})


def aws_words(path: Path, svg: str) -> list[str]:
    """The service and its resource. Most files keep AWS's own file name as their title."""
    title = re.search(r"<title>([^<]*\w[^<]*)</title>", svg)
    spaced = re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", path.stem)
    name = unescape(title[1]).rpartition("/")[2] if title else spaced
    name = re.sub(r"^(Arch|Res|Arch-Category)_|_(16|32|48|64|Light)(?![^_\s])", "", name.strip())
    parts = (re.sub(r"^(AWS|Amazon)-?", "", part) for part in name.split("_"))
    return [re.sub(r"[^a-z\d]+", "-", part.lower()).strip("-") for part in parts if part]


def from_svg(svg: str) -> dict[str, Any]:
    whole = re.fullmatch(r"<svg([^>]*)>(.*)</svg>\s*", svg, re.DOTALL)
    assert whole
    attributes = dict(re.findall(r'([\w:-]+)="([^"]*)"', whole[1]))
    body = re.sub(r"<(title|desc)>.*?</\1>", "", whole[2])
    if "fill" in attributes:
        body = f'<g fill="{attributes["fill"]}">{body}</g>'
    box = map(float, attributes["viewBox"].split())
    return {"body": body, **dict(zip(("left", "top", "width", "height"), box, strict=True))}
