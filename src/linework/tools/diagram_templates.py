"""Tools that find a template, and say what it takes."""

from __future__ import annotations

from pydantic import Field

from linework.catalog import Catalog
from linework.diagnostics import DiagramError
from linework.tools.registry import Arguments, Call, Result, tool
from linework.workspace.refusals import Refusal


class ListTemplates(Arguments):
    query: str = Field("", max_length=200, description="Words that must all occur. Default: all.")


@tool("diagram", read_only=True)
def list_templates(call: Call, args: ListTemplates) -> Result:
    """List the diagram templates. Use one only if it fits; plain DiagramIR draws anything."""
    catalog = Catalog(call.workspace.project.options)
    templates = [
        {"key": each.key, "title": each.wording().title, "description": each.wording().description}
        for each in catalog.search(args.query)
    ]
    problems = {"problems": [found.text for found in catalog.problems]} if catalog.problems else {}
    return {"templates": templates, **problems}


class GetTemplate(Arguments):
    template: str = Field(description="A key from list_templates.")


@tool("diagram", read_only=True)
def get_template(call: Call, args: GetTemplate) -> Result:
    """A template's parameters as JSON Schema, with an example. Pass `template` and `params` to
    create_diagram.
    """
    try:
        template = Catalog(call.workspace.project.options).get(args.template)
    except DiagramError as error:
        if (found := error.diagnostics[0]).code != "template.unknown":
            raise
        hint = found.hint.replace("`linework templates`", "list_templates")
        raise Refusal("not_found", f"{found.message}; {hint}") from None
    wording = template.wording()
    return {
        "key": template.key,
        "title": wording.title,
        "description": wording.description,
        "parameters": template.describe()["parameters"],
        "example": template.example(next(iter(template.descriptor.languages))),
    }
