"""Seeded edits of any graph, of the sorts that gestures and agents send."""

from linework.ir.edit import Edit

LABELS = [
    "Pay", "Check the stock", 'Say "hi" (twice)', "a; b # c", "two\nlines", "**Bold** and `code`",
    "List<T> & more", "50%% off", "end", "下单", "a|b", "x --> y", "C:\\new", "see #12;", "/api/",
]  # fmt: skip
SHAPES = ["rounded", "stadium", "hexagon", "circle", "document", "parallelogram", "flag", None]


def random_edits(rng, diagram):
    """One batch, which any flowchart or sequence could hold."""
    nodes, groups, edges = list(diagram.nodes), list(diagram.groups), list(diagram.edges)
    new = next(f"n{n}" for n in range(999) if f"n{n}" not in nodes + groups)
    label = {"label": rng.choice(LABELS)}
    batches = [[Edit("add", "node", new, label)], [Edit("set", "diagram", "", {"title": "A: b"})]]
    if nodes:
        a, b = rng.choice(nodes), rng.choice(nodes)
        parent = diagram.parents.get(a)
        siblings = [x for x in nodes if diagram.parents.get(x) == parent and x != a]
        batches += [
            [Edit("set", "node", a, label)],
            [Edit("set", "node", a, {"id": new})],
            [Edit("set", "node", a, {"link": rng.choice(["https://example.org/a", None])})],
            [Edit("set", "node", a, {"in": rng.choice([*groups, None])})],
            [Edit("add", "edge", "", {"from": a, "to": b} | rng.choice([{}, label]))],
            [Edit("add", "node", new, label), Edit("add", "edge", "", {"from": a, "to": new})],
        ]
        batches += [[Edit("remove", "node", a)]] * bool(nodes[1:])
        batches += [
            [Edit("set", "node", a, {rng.choice(["before", "after"]): other})]
            for other in rng.sample(siblings, min(1, len(siblings)))
        ]
    if edges:
        edge, side = rng.choice(edges), rng.choice(["before", "after"])
        batches += [
            [Edit("remove", "edge", edge)],
            [Edit("set", "edge", edge, rng.choice([label, label, {"label": None}]))],
            [Edit("set", "edge", edge, {rng.choice(["from", "to"]): a})],
            [Edit("set", "edge", edge, {"line": "dashed"})],
            [Edit("add", "edge", "", {"from": a, "to": b, side: edge})],
        ]
        batches += [
            [Edit("set", "edge", x, {side: edge})] for x in [rng.choice(edges)] if x != edge
        ]
    if groups:
        group = rng.choice(groups)
        batches += [[Edit("remove", "group", group)], [Edit("set", "group", group, label)]]
    if nodes and diagram.kind == "sequence":
        batches += [[Edit("set", "node", a, {"kind": rng.choice(["actor", "database", None])})]]
    elif nodes:
        classes = [name for name in diagram.classes if name != "default"]
        members = [a, *rng.sample(siblings, min(1, len(siblings)))]
        batches += [
            [Edit("set", "node", a, {"shape": rng.choice(SHAPES), "kind": None})],
            [Edit("set", "node", a, {"kind": "decision", "shape": None})],
            [Edit("set", "node", a, {"fill": rng.choice(["#ffeecc", None])})],
            [Edit("set", "node", a, {"class": rng.sample(classes, min(1, len(classes)))})],
            [Edit("add", "group", new, label | {"nodes": members, "in": parent})],
        ]
        batches += [[Edit("set", "edge", edge, {"stroke": "#c00"})]] if edges else []
        for group in rng.sample(groups, min(1, len(groups))):
            outer = [x for x in groups if group not in _ancestry(diagram, x)]
            batches += [[Edit("set", "group", group, {"in": rng.choice([*outer, None])})]]
    return rng.choice(batches)


def _ancestry(diagram, name):
    while name:
        yield name
        name = diagram.parents.get(name)
