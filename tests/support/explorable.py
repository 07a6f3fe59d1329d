"""Diagrams that a reader explores: with arrowheads, links, steps and lifelines."""

from support.sites import box, drawing

ARROWS = """\
classDiagram
Duck <-- Hunter
Animal <|-- Duck
Duck <--> Pond
Duck -- Reed
Flock *-- Duck
"""
FLOW = """\
title: Delivery
direction: right
numbered: true
nodes:
  app: App
  gate: Gateway
  broker: {label: RocketMQ, description: Holds the events, link: 'api.md#orders'}
  mail: Mailer
  cafe: "Café\\nterminal"
  audit: Audit
groups:
  back: {label: Backend, nodes: [broker, mail], link: api.md}
edges:
  - app -> gate: {label: sends, number: 2}
  - gate -> broker: {label: publishes, number: 10, link: 'api.md#orders'}
  - mail <- broker: {label: delivers, number: 11}
  - cafe -> gate: {label: scans, number: 1}
  - back -> audit: {label: logs, number: 12}
"""
WORKERS = "title: Workers\nnodes:\n" + "".join(
    f"  w{n}: {{label: Worker {n}, link: api.md}}\n" for n in range(40)
)
SEQUENCE = "title: Talk\nkind: sequence\nnumbered: true\nedges:\n" + "".join(
    f"  - {pair}: message {n}\n"
    for n, pair in enumerate(["Client -> Server", "Server -> Store", "Store -> Client"] * 12, 1)
)


def nested_drawing():
    """A linked and labelled box over two shapes, one of them linked, and text on two lines."""
    outer, label = box("Outer", 0, 0, width=600, height=300, link="index.md")
    note = {"id": "note", "type": "text", "text": "written by\nhand", "x": 0, "y": 320}
    note |= {"width": 110, "height": 50, "fontSize": 20, "fontFamily": 5}
    inner = box("Inner", 40, 100, height=120, link="api.md")
    return drawing(*inner, *box("Plain", 300, 100, height=120), outer, label | {"link": None}, note)
