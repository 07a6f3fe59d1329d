"""Seeded graphs with every node pinned, and an independent check of their layouts."""

import random
from itertools import combinations, pairwise

from shapely import LineString, Point, STRtree
from support.judge import outline_of

from linework.layout.graph import Edge, Graph, Group, Node


def scattered(seed, count, edges, *, labels=0.3, jitter=40, groups=False, reach=2):
    """Nodes on a loose grid, joined to others at most `reach` cells away."""
    rng = random.Random(seed)
    columns = round(count**0.5 + 0.5)
    graph = Graph([])
    for k in range(count):
        column, row = k % columns, k // columns
        outline = rng.choice(["rectangle"] * 5 + ["diamond", "ellipse"])
        size = rng.choice([100, 120, 140]), 44 if outline == "rectangle" else 70
        pin = column * 270 + rng.randint(0, jitter), row * 200 + rng.randint(0, jitter)
        parent = f"g{column // 2}-{row}" if groups and (column // 2 + row) % 2 else None
        graph.nodes.append(Node(f"n{k}", size, parent, outline, position=pin))
    parents = dict.fromkeys(node.parent for node in graph.nodes if node.parent)
    graph.groups = [Group(name, title=(70, 18)) for name in parents]
    while len(graph.edges) < edges:
        a, b = rng.randrange(count), rng.randrange(count)
        near = max(abs(a % columns - b % columns), abs(a // columns - b // columns)) <= reach
        if near and (a != b or rng.random() < 0.3):
            label = (rng.choice([30, 50, 80]), 18) if rng.random() < labels else None
            graph.edges.append(Edge(f"n{a}", f"n{b}", label))
    return graph


def defects(graph, layout, drawn=None):
    """What is wrong with a layout. `drawn` gives the line of a route that is not orthogonal."""
    shapes = {node.id: outline_of(layout.boxes[node.id], node.outline) for node in graph.nodes}
    frames = {group.id: outline_of(layout.boxes[group.id]) for group in graph.groups}
    solids = shapes | {("title", name): outline_of(rect) for name, rect in layout.titles.items()}
    lines = [LineString(drawn(r.points) if drawn else r.points) for r in layout.routes]
    found = []
    for k, (edge, route) in enumerate(zip(graph.edges, layout.routes, strict=True)):
        for name in "label", "source_label", "target_label":
            if size := getattr(edge, name):
                (x, y), (w, h) = getattr(route, name), size
                solids[name, k] = outline_of((x - w / 2, y - h / 2, w, h))
        if edge.label and lines[k].distance(Point(route.label)) > 0.1:
            found.append(("label off its line", k))
        for end, point in (edge.source, route.points[0]), (edge.target, route.points[-1]):
            if (shapes | frames)[end].exterior.distance(Point(point)) > 0.5:
                found.append(("detached", k))
        if not drawn and any(p[0] != q[0] and p[1] != q[1] for p, q in pairwise(route.points)):
            found.append(("slanted", k))
    names, cores = list(solids), [solid.buffer(-0.9) for solid in solids.values()]
    tree = STRtree(cores)
    for i, j in tree.query(cores, "intersects").T:
        if i < j:
            found.append(("overlap", names[i], names[j]))
    for k, j in tree.query(lines, "intersects").T if lines else ():
        if names[j] != ("label", k):
            found.append(("entered", int(k), names[j]))
    for i, j in STRtree(lines).query(lines, "dwithin", 1).T if lines and not drawn else ():
        if i < j and _longest(lines[i].intersection(lines[j].buffer(1))) > 10:
            found.append(("shared run", int(i), int(j)))
    return found + list(_group_defects(graph, shapes | frames))


def _longest(geometry):
    return max(part.length for part in getattr(geometry, "geoms", [geometry]))


def _group_defects(graph, areas):
    items = [*graph.nodes, *graph.groups]
    for item in items:
        if item.parent and not areas[item.parent].covers(areas[item.id]):
            yield "outside its group", item.id
    for a, b in combinations(items, 2) if graph.groups else ():
        if a.parent == b.parent and areas[a.id].buffer(-1).intersects(areas[b.id]):
            yield "siblings overlap", a.id, b.id
