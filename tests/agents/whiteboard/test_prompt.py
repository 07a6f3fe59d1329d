"""The same workflow for an author's own agent, through a real MCP client."""

import re

from support.editing import make_project
from support.mcp_clients import over_stdio


def test_an_agent_can_follow_the_prompt(tmp_path):
    make_project(tmp_path, {"index.md": "# Home\n"})
    on = {"drawing": "shop.excalidraw"}
    with over_stdio(tmp_path) as session:
        prompt = session.ask("get_prompt", "linework-whiteboard").messages[0].content.text
        [example] = re.findall(r"```csv.*?```", prompt, re.DOTALL)
        mistaken = example.replace("ok,db", "ok,dbb")
        for content, codes in (mistaken, ["csv.unknown_end"]), (example, []):
            result = session.tool("import_drawing", **on, content=content, replace=True)
            assert [each["code"] for each in result["diagnostics"]] == codes
        assert session.ask("call_tool", "export_canvas", on).content[1].mime_type == "image/png"
