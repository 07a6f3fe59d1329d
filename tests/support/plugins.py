"""Pages and sources for sites that use other plugins."""

import json

from support.sites import MATERIAL, Site, box, drawing, fence, pair

MKDOCSTRINGS = {
    "mkdocstrings": {
        "handlers": {
            "python": {
                "paths": ["src"],
                "options": {"show_inheritance_diagram": True, "show_source": False},
            }
        }
    }
}
SHOP_MODULE = '''\
"""The shop.

```mermaid
flowchart LR
  %% zqx_comment
  module --> docstring
```
"""
from shop.base import Store


class Cart(Store):
    """A cart.

    ```diagram
    title: Flow
    edges: [Cart -> Till]
    ```

    ![Plan](plan.excalidraw)
    """

    def pay(self):
        """Pays.

        ```diagram
        title: Flow
        edges: [Card -> Bank]
        ```
        """
'''
GENERATOR = """\
import mkdocs_gen_files

for name, text in {
    "made/flow.mmd": "flowchart LR\\n  %% zqx_comment\\n  generated --> file\\n",
    "made/unused.mmd": "flowchart LR\\n  zqx_unused --> file\\n",
    "replaced.mmd": "flowchart LR\\n  newer --> file\\n",
    "made/page.md": "# Made\\n\\n![](flow.mmd)\\n\\n<img src='../../replaced.mmd'>\\n",
}.items():
    with mkdocs_gen_files.open(name, "w") as file:
        file.write(text)
"""
LINKED = """\
flowchart LR
  a[Home] --> b[Cart class]
  click a "../index.md"
  click b "../api.md#shop.Cart"
"""
RAW_HTML = """\
# Raw

<div class="mermaid" id="first">
flowchart LR
  %% zqx_comment
  raw[In a<br>div] --> div
</div>

!!! note

    <pre class="mermaid">
    flowchart LR
      noted --&gt; pre
    </pre>

![File](../flow.mermaid)

```html
<div class="mermaid">flowchart LR; an --> example</div>
```
"""


def notebook(*cells):
    """Markdown cells, in the form in which Jupyter saves them."""
    cells = [
        {"cell_type": "markdown", "id": f"c{n}", "metadata": {}, "source": x.splitlines(True)}
        for n, x in enumerate(cells)
    ]
    kernel = {"name": "python3", "display_name": "Python", "language": "python"}
    document = {"cells": cells, "metadata": {"kernelspec": kernel}}
    return json.dumps(document | {"nbformat": 4, "nbformat_minor": 5}, indent=1)


def site_with_plugins(root):
    """mkdocstrings, mkdocs-jupyter, gen-files and print-site, with raw HTML as well."""
    cells = fence(LINKED, "mermaid"), "![Plan](../plan.excalidraw)", fence(pair("Cell"))
    pages = {
        "index.md": "# Home\n\n![By day](day.mmd#only-light)\n![By night](night.mmd#only-dark)\n\n"
        "[![Small day](day.mmd#gh-light-mode-only)](api.md)\n"
        "[![Small night](night.mmd#gh-dark-mode-only)](api.md)\n",
        "api.md": "# API\n\n::: shop\n",
        "base.md": "# Base\n\n::: shop.base\n",
        "guide/cells.ipynb": notebook("# Cells", *cells),
        "guide/raw.md": RAW_HTML,
        "day.mmd": "flowchart LR\n  sun --> day\n",
        "night.mmd": "flowchart LR\n  moon --> night\n",
        "flow.mermaid": "flowchart LR\n  %% zqx_comment\n  long --> suffix\n",
        "replaced.mmd": "flowchart LR\n  zqx_older --> file\n",
        "plan.excalidraw": drawing(*box("Planned"), *box("zqx_deleted", isDeleted=True)[:1]),
        "../src/shop/__init__.py": SHOP_MODULE,
        "../src/shop/base.py": 'class Store:\n    """Keeps things."""\n',
        "../generate.py": GENERATOR,
    }
    others = [
        "search",
        "autorefs",
        MKDOCSTRINGS,
        "mkdocs-jupyter",
        {"gen-files": {"scripts": ["generate.py"]}},
    ]
    return Site(
        root,
        pages,
        plugins=[*others, {"linework": {"mermaid": True, "png": False}}, "print-site"],
        theme=MATERIAL,
        markdown_extensions=["admonition", "pymdownx.superfences"],
    )
