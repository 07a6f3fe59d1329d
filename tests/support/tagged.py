"""Draw a diagram, and look its elements up by their tags."""

from shapely import LineString, box
from support.diagrams import drawn, is_fault

WORDS = ["a", "ok", "retry", "the order", "GET /v1/orders/{id}", "用户下单", "x\ny", "W" * 30]


def words(rng, most=6):
    return " ".join(rng.choices(WORDS, k=rng.randint(1, most)))


def shape(element):
    x, y = element["x"], element["y"]
    if "points" in element:
        return LineString([(x + dx, y + dy) for dx, dy in element["points"]])
    return box(x, y, x + element["width"], y + element["height"])


class Drawn:
    def __init__(self, source, **options):
        self.drawing = drawn(source, **options)
        self.elements = self.drawing.scene.elements
        self.warnings = [d for d in self.drawing.diagnostics if is_fault(d)]

    def find(self, type=None, **tag):
        return [
            element
            for element in self.elements
            if tag.items() <= element["customData"]["linework"].items()
            and type in (None, element["type"])
        ]

    def node(self, name):
        [outline] = self.find(role="node", id=name)
        return outline

    def text(self, original):
        return next(e for e in self.find("text") if e["originalText"] == original)

    @property
    def width(self):
        spans = [shape(element).bounds for element in self.elements]
        return max(span[2] for span in spans) - min(span[0] for span in spans)

    def assert_texts_apart(self):
        boxes = [(shape(e).buffer(-1, join_style="mitre"), e["text"]) for e in self.find("text")]
        for index, (a, first) in enumerate(boxes):
            for b, second in boxes[:index]:
                assert not a.intersects(b), (first, second)
