"""Seeded DiagramIR with everything that makes layout hard, and ways to look at what is drawn."""

import json
import random
from typing import get_args

import linework
from linework.ir import vocabulary
from linework.scene.tags import tag_of
from linework.validate.codes import NOT_YOURS

WORDS = [
    "order", "payment", "gateway", "cache", "sync", "user", "queue", "retry", "index", "nightly",
    "report", "authentication", "PostgreSQL", "getUserById", "支付网关", "订单服务", "✅", "naïve",
    "a/b/c",
]  # fmt: skip


def random_diagram(seed):
    rng = random.Random(seed)

    def words(most):
        return " ".join(rng.choices(WORDS, k=rng.randint(1, most)))

    def one_of(choices, chance):
        return rng.choice(get_args(choices)) if rng.random() < chance else None

    nodes = {
        f"n{n}": {
            "label": words(rng.choice((2, 2, 3, 9))),
            "kind": one_of(vocabulary.NodeKind, 0.6),
            "shape": one_of(vocabulary.Shape, 0.15),
            "description": words(5) if rng.random() < 0.15 else None,
        }
        for n in range(rng.randint(2, 18))
    }
    groups = {}
    for n in range(rng.randint(0, 4)):
        if groups and rng.random() < 0.4:
            rng.choice(list(groups.values()))["nodes"].append(f"g{n}")
        direction = one_of(vocabulary.Direction, 0.15)
        groups[f"g{n}"] = {"label": words(4), "nodes": [], "direction": direction}
    for name in nodes:
        if groups and rng.random() < 0.6:
            rng.choice(list(groups.values()))["nodes"].append(name)
    ends = [*nodes] * 4 + [*groups]
    edges = [
        {
            "from": rng.choice(ends),
            "to": rng.choice(ends),
            "label": words(3) if rng.random() < 0.4 else None,
            "flow": one_of(vocabulary.Flow, 0.3),
            "kind": one_of(vocabulary.EdgeKind, 0.1),
            "to_label": "0..*" if rng.random() < 0.05 else None,
        }
        for _ in range(rng.randint(0, len(nodes) * 3 // 2))
    ]
    notes = [{"text": words(8), "target": rng.choice([None, *ends])}] * (rng.random() < 0.3)
    return {
        "direction": one_of(vocabulary.Direction, 0.7),
        "nodes": nodes,
        "groups": groups,
        "edges": edges,
        "notes": notes,
        "legend": rng.random() < 0.2,
    }


def drawn(source, **options):
    """The drawing of text or data, which must have no error."""
    text = source if isinstance(source, str) else json.dumps(source, ensure_ascii=False)
    drawing = linework.loads(text, options=linework.Options(**options))
    assert drawing.ok, "\n".join(map(str, drawing.diagnostics))
    return drawing


def faults(drawing):
    return [str(found) for found in drawing.diagnostics if is_fault(found)]


def elements(drawing, role, name=None):
    tagged = ((element, tag_of(element)) for element in drawing.scene.elements)
    return [el for el, tag in tagged if tag["role"] == role and name in (None, tag["id"])]


def is_fault(found):
    """Information counts too, if it is only so because the author could not mend it."""
    return found.severity != "info" or found.hint == NOT_YOURS
