"""How often a small edit keeps the left-to-right order of the other nodes.

    python tests/benchmarks/layout_stability.py FOLDER of flowchart-*.mmd

Each flowchart is edited five times in each way, at seeded places. An edit keeps the order if no
two nodes that lay side by side have changed sides. In a sideways flow, sides are top and bottom.
"""

import sys
from copy import deepcopy
from itertools import combinations
from random import Random

from layout_graphs import flowcharts

from linework.layout import lay_out
from linework.layout.graph import Edge, Node

EDITS = 5


def add_leaf(graph, dice):
    host = dice.choice(graph.nodes)
    graph.nodes.append(Node("(leaf)", (110, 44), host.parent))
    look = next((edge.look for edge in graph.edges if edge.source == host.id), None)
    graph.edges.append(Edge(host.id, "(leaf)", look=look))


def change_label(graph, dice):
    """A word more, in a node or on an edge."""
    item = dice.choice(graph.nodes + [edge for edge in graph.edges if edge.label])
    width, height = item.size if isinstance(item, Node) else item.label
    size = (width + 40, height) if width < 150 else (width, height + 20)
    setattr(item, "size" if isinstance(item, Node) else "label", size)
    item.narrow = item.narrow and (item.narrow[0], item.narrow[1] + 20)


def sides(layout, a, b):
    """Whether they lie side by side, and whether a is wholly before b (-1) or after it (1)."""
    boxes = [layout.boxes[name] for name in (a, b)]
    if layout.direction in ("left", "right"):
        boxes = [(y, x, height, width) for x, y, width, height in boxes]
    (ax, ay, aw, ah), (bx, by, bw, bh) = boxes
    return ay < by + bh and by < ay + ah, (bx + bw <= ax) - (ax + aw <= bx)


def keeps_order(graph, before, after):
    for a, b in combinations([node.id for node in graph.nodes], 2):
        level, side = sides(before, a, b)
        if level and sides(after, a, b)[1] == -side:
            return False
    return True


def main():
    graphs = flowcharts(sys.argv[1])
    layouts = [lay_out(graph) for graph in graphs]
    for edit in add_leaf, change_label:
        kept = 0
        for index, (graph, before) in enumerate(zip(graphs, layouts, strict=True)):
            dice = Random(index)
            for _ in range(EDITS):
                edited = deepcopy(graph)
                edit(edited, dice)
                kept += keeps_order(graph, before, lay_out(edited))
        print(f"{edit.__name__}: {kept / (EDITS * len(graphs)):.1%} of {EDITS * len(graphs)} edits")


if __name__ == "__main__":
    main()
