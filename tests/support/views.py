"""A model on disk, and views of it."""

import linework

SHOP = """\
classes:
  legacy: {color: grey}
nodes:
  shopper: {label: Shopper, kind: user}
  bank: {label: Bank, kind: external}
groups:
  shop:
    label: Shop
    description: Sells parts
    link: containers.md
    nodes:
      web: {label: Storefront, technology: Django}
      db: {label: Orders, kind: database}
      worker: {label: Worker, count: 3, class: legacy}
edges:
  - shopper -> web: orders
  - web -> [db, worker]
  - worker -> bank: {label: charges, technology: HTTPS}
  - web -> bank: checks cards
"""


def view_of(folder, text, model=SHOP):
    """`text` follows a line that names the model."""
    (folder / "shop.diagram.yaml").write_text(model)
    (folder / "view.diagram.yaml").write_text(f"from: shop.diagram.yaml\n{text}\n")
    return linework.load(folder / "view.diagram.yaml")


def pairs(diagram):
    return [(edge.source, edge.target) for edge in diagram.edges.values()]
