"""The last pass over a page's HTML. It draws the diagrams that never were fences or images in the
page's Markdown: those in raw HTML, in notebooks and in what other plugins generate.
"""
