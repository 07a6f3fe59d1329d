"""A person who edits a generated diagram on its picture, with the pointer or the keys."""

import difflib

from playwright.sync_api import expect

# The box on the screen of each node, group, lifeline and edge, and the ends of each edge.
_PLACES = """(() => {
  const { offsetLeft, offsetTop, scrollX, scrollY, zoom } = canvas.state;
  const screen = (x, y) =>
    [offsetLeft + (x + scrollX) * zoom.value, offsetTop + (y + scrollY) * zoom.value];
  const places = {};
  for (const { customData, x, y, width, height, points } of canvas.scene.nonDeletedElements) {
    const { id, role, part } = customData?.linework ?? {};
    if (role === "edge") places[id] = points.map(([a, b]) => screen(x + a, y + b));
    else if (role === "node" || role === "group" || part === "note")
      places[id] ??= [screen(x, y), screen(x + width, y + height)];
  }
  return places;
})()"""


def diff(before, after):
    """The lines that went, after "-", and those that came, after "+"."""
    lines = difflib.unified_diff(before.split("\n"), after.split("\n"), n=0, lineterm="")
    return [line for line in list(lines)[2:] if not line.startswith("@@")]


class Picture:
    def __init__(self, person):
        self.person, self.page = person, person.page
        self.mouse, self.keyboard = person.page.mouse, person.page.keyboard
        self.items = person.page.get_by_role("listbox", name="Items of the diagram")

    def places(self):
        self.person._next_frame()
        return self.person.canvas(_PLACES)

    def look(self):
        """What is drawn, wherever the view has been scrolled to."""
        keys = "e.id, e.x, e.y, e.width, e.text, e.strokeColor, e.strokeStyle, e.link"
        return self.person.canvas(
            f"JSON.stringify(canvas.scene.nonDeletedElements.map((e) => [{keys}]))"
        )

    def at(self, item, across=0.5, down=0.5):
        """A point of an item's box, or of an edge's first segment, by shares of its size."""
        (left, top), (right, bottom) = self.person.until(lambda: self.places().get(item))[:2]
        return left + (right - left) * across, top + (bottom - top) * down

    def heading(self, group):
        x, y = self.at(group, 0.2, 0)
        return x, y + 3

    def free_spot(self):
        box = self.items.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] - 70

    def handle(self, node):
        """The one under a node, which shows once the pointer is over the node."""
        self.mouse.move(*self.at(node))
        x, y = self.at(node, 0.5, 1)
        return x, y + 14

    def click(self, *items):
        self.mouse.click(*self.at(items[0]))
        for item in items[1:]:
            self.keyboard.down("Shift")
            self.mouse.click(*self.at(item))
            self.keyboard.up("Shift")

    def drag(self, start, end, let_go=True):
        self.mouse.move(*start)
        self.mouse.down()
        self.mouse.move(*end, steps=2)
        if let_go:
            self.mouse.up()

    def keys(self, *keys):
        for key in keys:
            self.keyboard.press(key)

    def type(self, text):
        """Into the label's field or a list's search, whichever has just opened."""
        expect(self.page.locator(".label-editor textarea, .picker [role=combobox]")).to_be_focused()
        self.keyboard.insert_text(text)
        expect(self.page.locator(".picker [aria-busy=true]")).to_have_count(0)
        self.keyboard.press("Enter")

    def selected(self):
        chosen = self.items.locator("[aria-selected=true]")
        return chosen.evaluate_all("(all) => all.map((each) => each.ariaLabel)")

    def go_to(self, name):
        """With keys alone, to the item that a screen reader calls so."""
        self.items.press("Escape")
        names = self.items.get_by_role("option").evaluate_all(
            "(all) => all.map((x) => x.ariaLabel)"
        )
        place = next(at for at, each in enumerate(names) if each.startswith(f"{name},"))
        self.keys(*["PageDown"] * (place + 1))

    def tab_to(self, button):
        for _ in range(15):
            self.keyboard.press("Tab")
            if self.page.evaluate("document.activeElement.ariaLabel") == button:
                return self.keyboard.press("Enter")
        raise AssertionError(f"Tab does not reach {button}")

    def pick(self, button, option):
        self.person.button(button, self.page.locator(".item-inspector")).click()
        self.page.locator(".picker").get_by_role("option", name=option, exact=True).click()
