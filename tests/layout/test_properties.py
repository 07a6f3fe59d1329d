"""Whatever the graph, the drawing has no defect."""

import pytest
from support.layouts import defects, random_graph

from linework.layout import lay_out


@pytest.mark.parametrize("batch", range(8))
def test_random_graphs_have_no_defect(batch):
    for seed in range(batch * 25, batch * 25 + 25):
        graph = random_graph(seed)
        assert not defects(graph, lay_out(graph)), f"seed {seed}"
