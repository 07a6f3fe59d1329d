"""Random diagrams in random spellings, against the same edits made on plain data."""

import copy
import json
import random
import re

import pytest

from linework.ir import parse_document
from linework.ir.edit import Edit, edited
from linework.ir.spelling import scalar
from linework.kinds.reader import parse_diagram, read_diagram


def from_data(data):
    return read_diagram(parse_document(json.dumps(data)))


WORDS = ["Go", "no", "a: b", "x, y", "#1", "日本 🙂", "it's", 'say "hi"', "[x]", "two\nlines", "-"]
KEYS = {"label": WORDS, "color": ["red", "#00f"], "stroke_width": [2, 0.5]}
NODE_KEYS = KEYS | {"position": [[1, 2], [3.5, -4]], "description": WORDS}
EDGE_KEYS = KEYS | {"flow": ["read"], "tail": ["arrow"], "via": [[[1, 2]], [[1, 2], [3, 4]]]}


def some(rng, keys, removals=False):
    chosen = rng.sample(sorted(keys), rng.choice([0, 1, 1, 2, 3]))
    return {key: rng.choice(keys[key] + [None] * removals) for key in chosen}


def random_diagram(rng):
    names = [f"n{n}" for n in range(rng.randint(2, 5))]
    edges = [{"from": rng.choice(names), "to": rng.choice(names)} for _ in range(rng.randint(1, 5))]
    return {
        "nodes": {name: some(rng, NODE_KEYS) for name in names},
        "groups": {"g": {"nodes": names[:2]} | some(rng, KEYS)},
        "edges": [edge | some(rng, EDGE_KEYS) for edge in edges],
        "notes": [{"text": "hm", "target": names[-1]}, {"text": "free"}],
    }


def terse(rng, data):
    def short(item, key="label"):
        return item[key] if item.keys() == {key} and rng.random() < 0.8 else item or None

    def listed(name, item):
        return rng.choice([{"id": name} | item, {name: short(item)} if item else name])

    def step(edge):
        rest = {key: value for key, value in edge.items() if key not in ("from", "to")}
        arrow = rng.choice(["{from} -> {to}", "{to} <- {from}"]).format_map(edge)
        if rest.get("tail") and rng.random() < 0.5:
            arrow = "{from} <-> {to}".format_map(edge)
            del rest["tail"]
        return rng.choice([edge, {arrow: short(rest)} if rest else arrow, {arrow: None} | rest])

    nodes = {name: short(item) for name, item in data["nodes"].items()}
    return {
        "nodes": rng.choice([nodes, [listed(*pair) for pair in data["nodes"].items()]]),
        "groups": {name: short(item, "nodes") for name, item in data["groups"].items()},
        "edges": [step(edge) for edge in data["edges"]],
        "notes": [short(note, "text") for note in data["notes"]],
    }


def spelt(rng, value, indent=""):
    """What follows a key or a dash."""

    def comment():
        return rng.choice(["", "", "  # aside"])

    def flow(value):
        if not isinstance(value, dict | list):
            return scalar(value, in_brackets=True)
        if isinstance(value, dict):
            parts, ends = [f"{flow(key)}: {flow(each)}" for key, each in value.items()], "{}"
        else:
            parts, ends = [flow(each) for each in value], "[]"
        if parts and rng.random() < 0.3:
            line = f"\n{indent}   "
            body = "".join(f"{line}{part},{comment()}" for part in parts[:-1])
            return f"{ends[0]}{body}{line}{parts[-1]}{rng.choice([',', ''])}{line}{ends[1]}"
        return ends[0] + rng.choice([", ", ",  "]).join(parts) + ends[1]

    if not isinstance(value, dict | list):
        return f" {scalar(value)}".rstrip() + comment()
    if not value or (indent and rng.random() < 0.4):
        return f" {flow(value)}{comment()}"
    lines = []
    for key, each in value.items() if isinstance(value, dict) else ((None, x) for x in value):
        inner = spelt(rng, each, indent + rng.choice(["  ", "    "]))
        if key is None and inner.startswith("\n") and inner.lstrip()[0] != "#":
            inner = inner[len(indent) + 2 :]
        if len(indent) < 1 or rng.random() < 0.15:
            lines.append(rng.choice(["", f"{indent}# kept {len(indent)}"]) or f"{indent}# above")
        lines.append(indent + ("-" if key is None else f"{scalar(key)}:") + inner)
    return "".join(f"\n{line}" for line in lines)


def merge(item, values):
    for key, value in values.items():
        item.pop(key, None) if value is None else item.update({key: value})


def random_edit(rng, data, names):
    """Changes `data`, and gives the edit that should do the same."""
    nodes, members = data["nodes"], data["groups"]["g"]["nodes"]
    name, fresh = rng.choice(sorted(nodes)), f"m{rng.randrange(10**6)}"
    known = [(key, edge) for key, edge in names if any(edge is x for x in data["edges"])]
    key, edge = rng.choice(known or [(None, None)])
    match rng.randrange(10):
        case 0:
            nodes[fresh] = some(rng, NODE_KEYS)
            return Edit("add", "node", fresh, dict(nodes[fresh]))
        case 1 if len(nodes) > 1:
            del nodes[name]
            members[:] = [x for x in members if x != name]
            data["edges"] = [x for x in data["edges"] if name not in (x["from"], x["to"])]
            data["notes"] = [x for x in data["notes"] if x.get("target") != name]
            return Edit("remove", "node", name)
        case 2:
            data["nodes"] = {fresh if x == name else x: item for x, item in nodes.items()}
            members[:] = [fresh if x == name else x for x in members]
            for item in data["edges"] + data["notes"]:
                item.update({k: fresh for k in ("from", "to", "target") if item.get(k) == name})
            return Edit("set", "node", name, {"id": fresh})
        case 3:
            added = {"from": name, "to": rng.choice(sorted(nodes))} | some(rng, EDGE_KEYS)
            places = [n for n, x in enumerate(data["edges"]) if x is edge]
            data["edges"].insert([*places, len(data["edges"])][0], added)
            return Edit("add", "edge", "", added | {"before": key})
        case 4 if edge:
            data["edges"] = [x for x in data["edges"] if x is not edge]
            return Edit("remove", "edge", key)
        case 5 | 6 if edge:
            values = some(rng, EDGE_KEYS, True) | rng.choice([{}, {"to": name}])
            merge(edge, values)
            return Edit("set", "edge", key, values)
        case 7:
            members.remove(name) if name in members else members.append(name)
            return Edit("set", "node", name, {"in": "g" if name in members else None})
        case 8:
            merge(data["groups"]["g"], values := some(rng, KEYS, True))
            return Edit("set", "group", "g", values)
    merge(nodes[name], values := some(rng, NODE_KEYS, True))
    return Edit("set", "node", name, values)


def takes_lines(edit):
    """Whether something goes, and with it the comments on its own lines."""
    is_set = edit.op == "set" and (
        edit.values.keys() & {"position", "via", "in"} or None in edit.values.values()
    )
    return edit.op == "remove" or is_set


@pytest.mark.parametrize("block", range(4))
def test_random_edits_do_what_they_say_and_keep_the_comments(block):
    for seed in range(block * 150, block * 150 + 150):
        rng = random.Random(seed)
        data = random_diagram(rng)
        written = terse(rng, copy.deepcopy(data))
        is_json = seed % 5 == 0
        text = json.dumps(written, indent=rng.choice([None, 2])) if is_json else spelt(rng, written)
        assert edited(text, [], parse_diagram) == text
        names = list(zip(from_data(data).diagram.edges, data["edges"], strict=True))
        edits = [random_edit(rng, data, names) for _ in range(rng.randint(1, 5))]
        result = edited(text, edits, parse_diagram)
        said = read_diagram(parse_document(result)).diagram
        assert said.model_dump_json() == from_data(data).diagram.model_dump_json(), seed
        outer = r"^# .*"
        assert re.findall(outer, result, re.M) == re.findall(outer, text, re.M), seed
        if is_json:
            json.loads(result)
        if not any(map(takes_lines, edits)):
            assert result.count("# ") == text.count("# "), seed
