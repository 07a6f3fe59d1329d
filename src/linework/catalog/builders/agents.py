"""Systems around a language model."""

from __future__ import annotations

from typing import Any

from linework.catalog.draft import Draft
from linework.catalog.parameters import Params


def rag_pipeline(params: Params) -> dict[str, Any]:
    draft, labels = Draft("data-flow", direction="down"), params["labels"]
    sources = draft.add(params["sources"], "document")
    ingestion = draft.add(params["ingestion"], "process")
    indexes = draft.add(params["indexes"], "vector-store")
    for source in sources:
        for target in ingestion[:1] or indexes:
            draft.edge(source, target, flow="" if ingestion else "write")
    draft.chain(ingestion)
    for index in indexes if ingestion else ():
        draft.edge(ingestion[-1], index, flow="write")
    draft.group(labels["indexing"], sources + ingestion + indexes)

    question = draft.node(labels["question"], "user")
    before = draft.add(params["before_retrieval"], "process")
    retriever = draft.node(labels["retrieve"], "service")
    after = draft.add(params["after_retrieval"], "process")
    model = draft.node(params["model"], "model")
    answer = draft.node(labels["answer"], "document", color="blue")
    answering = [question, *before, retriever, *after, model, answer]
    draft.chain(answering, flow="primary")
    for index in indexes:
        draft.edge(index, retriever, flow="read")
    draft.group(labels["answering"], answering)
    return draft.data


def agent_tool_loop(params: Params) -> dict[str, Any]:
    draft, labels = Draft("agent", direction="down"), params["labels"]
    user = draft.node(labels["user"], "user")
    agent = draft.node(params["agent"], "agent", description=params["model"])
    choice = draft.node(labels["done"], "decision")
    draft.edge(user, agent, labels["task"], flow="primary")
    draft.edge(agent, choice, flow="primary")
    draft.edge(
        choice,
        draft.node(labels["answer"], "document", color="blue"),
        labels["yes"],
        flow="primary",
    )
    tools = draft.gather(labels["tools"], draft.add(params["tools"], "tool"))
    if params["approval"]:
        approver = draft.node(labels["approver"], "actor")
        draft.edge(choice, approver, labels["no"], flow="control")
        draft.edge(approver, tools, labels["approved"], flow="control")
    else:
        draft.edge(choice, tools, labels["no"], flow="control")
    draft.edge(tools, agent, labels["result"], flow="feedback")
    if params["memory"]:
        draft.edge(draft.node(params["memory"], "memory"), agent, labels["recall"], flow="read")
    return draft.data


def multi_agent_collaboration(params: Params) -> dict[str, Any]:
    draft, labels = Draft("agent", direction="down"), params["labels"]
    brief = draft.node(labels["brief"], "user")
    lead = draft.node(params["coordinator"], "agent", color="indigo")
    agents = draft.add(params["agents"], "agent")
    team = draft.group(labels["team"], agents)
    draft.edge(brief, lead, flow="primary")
    in_turn = params["pattern"] == "pipeline"
    for place, (name, agent) in enumerate(zip(agents, params["agents"], strict=True)):
        source = agents[place - 1] if in_turn and place else lead
        draft.edge(source, name, agent["task"], flow="control")
    if params["memory"]:
        draft.edge(team, draft.node(params["memory"], "memory"), flow="read", tail="arrow")
    reviewer = params["reviewer"] and draft.node(params["reviewer"], "agent", color="amber")
    result = draft.node(labels["result"], "document", color="blue")
    for name in agents[-1:] if in_turn else agents:
        draft.edge(name, reviewer or result, flow="primary")
    if reviewer:
        draft.edge(reviewer, result, labels["accept"], flow="primary")
        draft.edge(reviewer, lead, labels["revise"], flow="feedback")
    return draft.data


def memory_architecture(params: Params) -> dict[str, Any]:
    draft, labels = Draft("memory", direction="down"), params["labels"]
    message = draft.node(labels["message"], "user")
    manager = draft.node(labels["manager"], "service")
    draft.edge(message, manager, flow="primary")
    tiers = [
        draft.group(labels[tier], draft.add(params[tier], kind))
        for tier, kind in (("short_term", "memory"), ("long_term", "database"))
        if params[tier]
    ]
    context = draft.node(labels["context"], "process")
    for tier in tiers:
        draft.edge(manager, tier, labels["write"], flow="write")
        draft.edge(tier, context, labels["recall"], flow="read")
    if not tiers:
        draft.edge(manager, context, flow="primary")
    model = draft.node(params["model"], "model")
    draft.chain(
        [context, model, draft.node(labels["reply"], "document", color="blue")], flow="primary"
    )
    if params["reflect"]:
        draft.edge(model, manager, labels["reflect"], flow="feedback")
    return draft.data
