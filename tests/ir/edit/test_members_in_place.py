"""Members that are declared inside their group, and fans of edges, are edited like any others."""

import random

import pytest
from support.views import SHOP

from linework.ir.edit import Edit, edited
from linework.ir.writer import to_yaml
from linework.kinds.reader import parse_diagram

NESTED = """\
groups:
  cloud:
    nodes:
      lb: Balancer  # in front
    groups:
      a: {nodes: {a1: One, a2: Two}}
      b:
        nodes:
          b1: {label: Three, kind: database}
  office: [pc]
nodes: [pc, phone]
edges:
  - lb -> [a1, a2] -> b1: calls
  - pc -> lb
"""


def test_a_member_moves_with_its_declaration_and_its_comment():
    moved = edited(NESTED, [Edit("set", "node", "lb", {"in": "b"})], parse_diagram)
    assert "          lb: Balancer  # in front\n" in moved
    assert moved.count("Balancer") == 1


def random_edit(rng, diagram, number):
    node, other = rng.sample([*diagram.nodes], 2)
    group = rng.choice([*diagram.groups, None])
    edits = [
        Edit("set", "node", node, {"in": group}),
        Edit("set", "node", node, {"id": f"x{number}"}),
        Edit("set", "node", node, {"label": "New"}),
        Edit("set", "node", node, {"after": other}),
        Edit("add", "node", f"y{number}", {"label": "Added", "in": group}),
        Edit("remove", "node", node),
    ]
    if group:
        edits += [Edit("remove", "group", group), Edit("set", "group", group, {"in": None})]
        edits.append(Edit("set", "group", group, {"id": f"g{number}"}))
    for edge in rng.sample([*diagram.edges], min(1, len(diagram.edges))):
        edits += [Edit("remove", "edge", edge), Edit("set", "edge", edge, {"to": other})]
    return rng.choice(edits)


@pytest.mark.parametrize("seed", range(100))
def test_an_edit_does_what_it_does_to_the_same_diagram_written_flat(seed):
    rng, text = random.Random(seed), [SHOP, NESTED][seed % 2]
    for number in range(3):
        edit = random_edit(rng, diagram := parse_diagram(text), number)
        text = edited(text, [edit], parse_diagram)
        ours, flat = (
            parse_diagram(text),
            parse_diagram(edited(to_yaml(diagram), [edit], parse_diagram)),
        )
        assert (ours.nodes, ours.parents, ours.edges) == (flat.nodes, flat.parents, flat.edges)
        assert ours.groups.keys() == flat.groups.keys()
