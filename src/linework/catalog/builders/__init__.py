"""The builders of the built-in templates, by the names of their descriptors."""

from linework.catalog.builders import agents, architecture, general, systems
from linework.catalog.template import Builder

BUILDERS: dict[str, Builder] = {
    "layered-architecture": systems.layered_architecture,
    "process-flow": general.process_flow,
    "sequence-interaction": general.sequence_interaction,
    "radial-concept-map": general.radial_concept_map,
    "comparison-matrix": general.comparison_matrix,
    "rag-pipeline": agents.rag_pipeline,
    "agent-tool-loop": agents.agent_tool_loop,
    "multi-agent-collaboration": agents.multi_agent_collaboration,
    "memory-architecture": agents.memory_architecture,
    "microservices-platform": systems.microservices_platform,
    "c4-model": architecture.c4_model,
    "cloud-deployment": architecture.cloud_deployment,
}
