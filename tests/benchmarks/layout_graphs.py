"""The sized graphs that the layout is given for a folder of Mermaid flowcharts."""

from pathlib import Path
from unittest.mock import patch

import linework
from linework.layout import lay_out


def flowcharts(folder):
    graphs = []
    for path in sorted(Path(folder).glob("flowchart-*.mmd")):
        with patch("linework.kinds.graph.lay_out", wraps=lay_out) as spy:
            if linework.load(path).ok:
                graphs.append(spy.call_args.args[0])
    return graphs
