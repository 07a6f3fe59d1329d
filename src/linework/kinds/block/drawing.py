"""Draw a block diagram with the figures of any graph, in the boxes of its grid."""

from __future__ import annotations

from linework.ir.graph.models import Node
from linework.kinds.block.arrows import BlockArrow
from linework.kinds.block.grid import lay_out_blocks
from linework.kinds.block.model import BlockDiagram, BlockNode
from linework.kinds.graph import GraphPicture
from linework.notation.builder import SceneBuilder
from linework.notation.nodes import NodeFigure


def draw(builder: SceneBuilder, diagram: BlockDiagram) -> None:
    picture = _BlockPicture(builder, diagram)
    graph = picture.graph()
    layout = lay_out_blocks(graph, diagram.grids, picture.height_at)
    if graph.edges:
        from linework.layout.fixed.direct import route_directly

        route_directly(graph, layout)
    picture.draw(layout, is_curved=False)


class _BlockPicture(GraphPicture):
    def height_at(self, name: str, width: float, narrow: bool) -> float:
        return self.nodes[name].fill_width(width, narrow=narrow)

    def _node(self, name: str, node: Node) -> NodeFigure:
        behind = self.backdrops[self.parents.get(name)]
        if isinstance(node, BlockNode) and node.arrow:
            return BlockArrow(self.builder, name, node, behind)
        if node.label == "" and not (node.shape or node.kind or node.icon):
            return NodeFigure(self.builder, name, node, behind=behind)  # it still fills its cell
        return super()._node(name, node)

    def _measure_notes(self) -> None:
        """The grid has no cell for a note, so the footer takes them all."""
