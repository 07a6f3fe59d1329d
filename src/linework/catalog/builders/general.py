"""Processes, conversations, concept maps and comparisons."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from linework.catalog.draft import Draft
from linework.catalog.parameters import BadValue, Params


def process_flow(params: Params) -> dict[str, Any]:
    draft, labels = Draft("flowchart"), params["labels"]
    lanes: dict[str, list[str]] = defaultdict(list)
    owner = next((step["owner"] for step in params["steps"] if step["owner"]), "")

    def add(item: Params | str, kind: str, **options: Any) -> str:
        name = draft.node(item, kind, **options)
        lanes[owner].append(name)
        return name

    before = (
        add(params["start"], "process", shape="stadium", color="gray") if params["start"] else ""
    )
    answer, returns = "", []
    for step in params["steps"]:
        owner = step["owner"] or owner
        decides = bool(step["otherwise"] or step["back_to"])
        name = add(step, "decision" if decides else "process")
        if before:
            draft.edge(before, name, answer)
        before, answer = name, labels["yes"] if decides else ""
        if step["otherwise"]:
            ending = {} if step["back_to"] else {"shape": "stadium", "color": "red"}
            detour = add(step["otherwise"], "process", **({"color": "orange"} | ending))
            draft.edge(name, detour, labels["no"])
            returns.append((detour, step["back_to"], ""))
        else:
            returns.append((name, step["back_to"], labels["no"]))
    if params["end"]:
        draft.edge(before, add(params["end"], "process", shape="stadium", color="green"), answer)
    for source, target, label in returns:
        if target:
            draft.edge(source, draft.find(target), label, flow="feedback")
    for lane, members in lanes.items() if owner else ():
        draft.group(lane, members, kind="lane")
    return draft.data


def sequence_interaction(params: Params) -> dict[str, Any]:
    draft = Draft("sequence", numbered=int(params["numbered"]))
    listed = (each for each in params["participants"] if each["label"] == params["caller"])
    caller = draft.node(next(listed, params["caller"]), "user")
    for participant in params["participants"]:
        draft.shared(participant, "service")

    def steps_of(sender: str, calls: list[Params]) -> list[dict[str, Any]]:
        steps: list[dict[str, Any]] = []
        for call in calls:
            receiver = draft.shared(call["to"], "service") if call["to"] else sender
            kind = "async" if call["async"] else "sync"
            message = {"from": sender, "to": receiver, "label": call["label"], "kind": kind}
            work = steps_of(receiver, call["calls"])
            if call["reply"]:
                work.append(
                    {"from": receiver, "to": sender, "label": call["reply"], "kind": "reply"}
                )
            if work:
                work = [{"activate": receiver}, *work, {"deactivate": receiver}]
            own = [message, *work]
            for frame, condition in ("loop", call["repeat"]), ("opt", call["when"]):
                own = [{"frame": frame, "label": condition, "edges": own}] if condition else own
            steps += own
        return steps

    draft.edges += steps_of(caller, params["calls"])
    return draft.data


def radial_concept_map(params: Params) -> dict[str, Any]:
    draft = Draft("mind-map")

    def grow(trunk: str, branches: list[Params]) -> None:
        for branch in branches:
            name = draft.node(branch)
            draft.edge(trunk, name)
            grow(name, branch["branches"])

    grow(draft.node(params["topic"]), params["branches"])
    return draft.data


def comparison_matrix(params: Params) -> dict[str, Any]:
    options = params["options"]
    draft = Draft("comparison", columns=options)
    for criterion in params["criteria"]:
        label, cells = criterion["label"], criterion["cells"]
        if len(cells) > len(options):
            message = f'"{label}" has {len(cells)} cells, but there are {len(options)} options'
            raise BadValue(label, message, "quote a cell that holds a comma")
        draft.node(criterion, cells=cells + ["–"] * (len(options) - len(cells)))
    return draft.data
