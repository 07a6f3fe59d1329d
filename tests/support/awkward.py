"""Sources of every kind, with one given text in each field that takes free text."""

import json

from support.sites import box


def _diagrams(text, link):
    a, b, group, look = (f"{text} {name}" for name in "abgc")
    item = {"label": text, "link": link, "class": [look]}
    edge = item | {"from": a, "to": b, "id": f"{text} e"}
    common = dict.fromkeys(["id", "title", "subtitle", "description"], text)
    common["classes"] = {look: {"color": "red"}}

    def nodes(**more):
        return {"nodes": {name: item | {"description": text} | more for name in (a, b)}}

    row = dict.fromkeys(["name", "type", "comment"], text)
    steps = [edge | {"number": text}, {"note": text, "over": [a]}]
    kinds = {
        "architecture": nodes()
        | {"groups": {group: item | {"nodes": [a]}}, "legend": {"read": text}}
        | {"edges": [edge | {"flow": "read", "from_label": text, "to_label": text}]}
        | {"notes": [{"text": text, "target": a}, {"text": text}]},
        "sequence": nodes() | {"edges": [{"frame": "loop", "label": text, "edges": steps}]},
        "class": nodes(stereotype=text, members=[text]),
        "er-diagram": nodes(attributes=[row]),
        "comparison": nodes(cells=[text]) | {"columns": [text]},
        "timeline": nodes(events=[text]),
        "mind-map": nodes() | {"edges": [edge]},
    }
    files = {kind: common | {"kind": kind} | data for kind, data in kinds.items()}
    files["template"] = {"template": "process-flow", "title": text, "params": {"steps": [text, b]}}
    return {f"{kind}.diagram.json": json.dumps(data, indent=1) for kind, data in files.items()}


def _mermaid(text, link):
    text, link = ("".join(x if x.isalnum() else f"#{ord(x)};" for x in y) for y in (text, link))
    flow = f'subgraph s["{text}"]\n a["{text}"] -->|"{text}"| b\n end\n click a "{link}" "{text}"'
    return {
        "flow.mmd": f"graph TD\n accTitle: {text}\n accDescr: {text}\n {flow}\n",
        "talk.mmd": f"sequenceDiagram\n actor A as {text}\n A->>B: {text}\n note over A: {text}\n",
    }


def _scene(text, link):
    paints = dict.fromkeys(["strokeColor", "backgroundColor", "fillStyle", "strokeStyle"], text)
    tag = {"linework": {"role": "node", "id": text, "parent": text}}
    arrow = {"type": "arrow", "points": [[0, 0], [90, 0]], "endArrowhead": text, "link": link}
    arrow["customData"] = {"linework": {"role": "edge", "id": text, "from": text, "to": text}}
    others = [{"type": "frame", "name": text}, {"type": "image", "fileId": text}, arrow]
    others += [{"type": "embeddable", "link": link}, {"type": "iframe", "name": text}]
    elements = box(text, link=link, groupIds=[text], customData=tag, **paints) + [
        other | {"id": f"{text} {k}", "x": 200 * k, "y": 150, "width": 150, "height": 90}
        for k, other in enumerate(others)
    ]
    picture = {"id": text, "mimeType": text, "dataURL": f"data:image/png;base64,{text}"}
    document = {"type": "excalidraw", "source": text, "elements": elements}
    document |= {"appState": {"viewBackgroundColor": text, "name": text}, "files": {text: picture}}
    return {"scene.excalidraw": json.dumps(document, indent=1)}


def sources(text, link):
    """The content of each file, by its name."""
    return _diagrams(text, link) | _mermaid(text, link) | _scene(text, link)
