"""A user journey: steps in sections, with a line through how each feels, and who takes part.

It runs to the right if the steps fit in the page's column, and otherwise down.
"""

from __future__ import annotations

from math import ceil, floor
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from linework.ir.expanded import Expanded
from linework.ir.models import Id, ValueTable, empty_dict, empty_list
from linework.ir.schema import ANY_TEXT, Schema, any_of
from linework.kinds.charts.axes import Tick, thinned, write_across, write_down
from linework.kinds.charts.legend import LegendEntry, draw_legend
from linework.kinds.charts.model import (
    Chart,
    ChartItem,
    Data,
    TerseForm,
    by_section,
    comma_separated,
    one_line,
    require_at_most,
)
from linework.kinds.charts.pen import TICK, ChartPainter, MeasuredLabel, axis_tag, node_tag
from linework.kinds.charts.rows import PADDING, draw_bands, stack_sections, write_heading
from linework.kinds.charts.scales import Scale, multiples, number_text, round_step
from linework.layout.graph import Point
from linework.notation.builder import DETAIL, SMALL, SceneBuilder, part
from linework.notation.contrast import mix
from linework.notation.widths import COLUMN

_FACE, _ROW, _ACTOR_PITCH = 12, 30, 20
_LEAST_STEP, _WIDEST_STEP, _NAMES_WIDTH = 64, 140, 240
_MOST_ACTORS = 100


class JourneyStep(ChartItem):
    score: Annotated[float, Field(ge=-1000, le=1000)] | None = Field(
        default=None, description="How it feels, from 1 to 5."
    )
    actors: Annotated[list[str], BeforeValidator(comma_separated)] = Field(
        default_factory=empty_list
    )
    section: str = ""


def _read_step(written: Any) -> Data:
    score, *actors = comma_separated(written) or [None]
    return {"score": score, "actors": actors}


def _write_step(step: Data) -> Any:
    if "score" not in step or step.keys() - {"score", "actors"}:
        return step
    return [step["score"], *step["actors"]] if "actors" in step else step["score"]


class Journey(Chart):
    steps: dict[Id, JourneyStep] = Field(default_factory=empty_dict)
    direction: Literal["right", "down"] | None = Field(
        default=None, description="Absent: to the right if that fits the page."
    )

    terse_forms: ClassVar = {"steps": TerseForm(_read_step, _write_step)}
    sectioned: ClassVar = "steps"

    @property
    def actors(self) -> list[str]:
        return list(dict.fromkeys(actor for step in self.steps.values() for actor in step.actors))

    def check(self, expanded: Expanded) -> None:
        super().check(expanded)
        require_at_most(expanded, len(self.actors), _MOST_ACTORS, "actors")

    @classmethod
    def extend_schema(cls, keys: Schema, definitions: dict[str, Schema]) -> None:
        super().extend_schema(keys, definitions)
        step = definitions["JourneyStep"]["properties"]
        step["actors"] = any_of(ANY_TEXT, step["actors"])

    def value_table(self) -> ValueTable:
        rows: dict[str, tuple[str, ...]] = {
            name: (
                self.spoken(name, step),
                one_line(step.section),
                "" if step.score is None else number_text(step.score),
                ", ".join(map(one_line, step.actors)),
            )
            for name, step in self.steps.items()
        }
        return ValueTable(("Step", "Section", "Score", "Actors"), rows)


def draw(builder: SceneBuilder, journey: Journey) -> None:
    if journey.steps:
        _JourneyFigure(ChartPainter(builder), journey).draw()


class _JourneyFigure:
    def __init__(self, pen: ChartPainter, journey: Journey) -> None:
        self.pen, self.journey, self.steps = pen, journey, journey.steps
        self.sections = list(by_section({name: x.section for name, x in self.steps.items()}))
        scores = [step.score for step in self.steps.values() if step.score is not None]
        self.low, self.high = floor(min([1, *scores])), ceil(max([5, *scores]))
        self.ticks = multiples(self.low, self.high, round_step(self.high - self.low, 7))
        self.ticks = [tick for tick in self.ticks if tick % 1 == 0]
        self.actors = {x: pen.series_paint("", None, i) for i, x in enumerate(journey.actors)}

    def draw(self) -> None:
        pen, direction = self.pen, self.journey.direction
        if direction == "down":
            return self._draw_down()
        left = max([20, *(pen.label(actor, SMALL, 110).width for actor in self.actors)]) + 12
        pitch = max(_LEAST_STEP, min(_WIDEST_STEP, (COLUMN - left) / len(self.steps)))
        # A label is wider than it was asked to be if one of its words is.
        needs = [
            pen.label(x.shown(name), SMALL, pitch - 10).width for name, x in self.steps.items()
        ]
        for title, names in self.sections:
            heading = pen.label(title, DETAIL, pitch * len(names) - 14, bold=True)
            needs.append((heading.width + 14) / len(names) - 10)
        pitch = max(pitch, max(needs) + 10)
        if direction is None and left + pitch * len(self.steps) > COLUMN * 1.08:
            return self._draw_down()
        return self._draw_across(left, pitch)

    def _draw_across(self, left: float, pitch: float) -> None:
        pen, steps = self.pen, self.steps
        xs = {name: left + pitch * (index + 0.5) for index, name in enumerate(steps)}
        right = left + pitch * len(steps)
        headings = [pen.label(t, DETAIL, pitch * len(x) - 13, bold=True) for t, x in self.sections]
        labels = {name: pen.label(x.shown(name), SMALL, pitch - 9) for name, x in steps.items()}
        actors = [pen.label(actor, SMALL, 110) for actor in self.actors]
        top = max(heading.height for heading in headings) + 14
        plot = top + max(label.height for label in labels.values()) + 2 * _FACE
        scale = Scale(self.low, self.high, plot + 32 * min(self.high - self.low, 7), plot)
        y = scale.start + 2 * _FACE + 4
        bottom = y + sum(label.height + 8 for label in actors)
        for (title, names), heading in zip(self.sections, headings, strict=True):
            x, width = xs[names[0]] - pitch / 2 + 2, pitch * len(names) - 4
            tag = part(f"(section {title})", "section")
            pen.wash(tag, (x, 0, width, bottom + 4), pen.theme.line, 0.07, pen.theme.radius / 2)
            pen.write(tag, heading, (x + width / 2, 7), (0.5, 0))
        ticks = [Tick(scale.at(x), pen.label(number_text(x), TICK)) for x in self.ticks]
        for tick in ticks:
            pen.rule(axis_tag(), [(left, tick.at), (right, tick.at)])
        write_down(pen, ticks, left - 8)
        for (actor, paint), label in zip(self.actors.items(), actors, strict=True):
            middle, y = y + label.height / 2 + 4, y + label.height + 8
            pen.write(part("(legend)", "actor"), label, (left - 8, middle), (1, 0.5), pen.muted)
            pen.rule(axis_tag(), [(left, middle), (right, middle)], line="dotted")
            for name in (name for name, step in steps.items() if actor in step.actors):
                pen.marker(part(name), (xs[name], middle), 5, paint)
        for name, label in labels.items():
            self._write_step(name, label, (xs[name], top), (0.5, 0))
        scored = ((name, step.score) for name, step in steps.items() if step.score is not None)
        self._draw_feelings({name: (xs[name], scale.at(score)) for name, score in scored})

    def _draw_down(self) -> None:
        pen, steps = self.pen, self.steps
        labels = {name: pen.label(x.shown(name), SMALL, _NAMES_WIDTH) for name, x in steps.items()}
        heights = [
            (title, [max(_ROW, labels[name].height + 8) for name in names])
            for title, names in self.sections
        ]
        sections = stack_sections(pen, heights, _NAMES_WIDTH)
        names_width = max(x.width for x in (*labels.values(), *(x.heading for x in sections)))
        first_actor = PADDING + names_width + 24
        left = first_actor + _ACTOR_PITCH * len(self.actors) + 2 * _FACE
        scale = Scale(self.low, self.high, left, left + max(200, min(300, COLUMN - left - 28)))
        width, bottom = scale.end + 28, sections[-1].bottom
        draw_bands(pen, sections, width)
        ticks = [Tick(scale.at(x), pen.label(number_text(x), TICK)) for x in self.ticks]
        for tick in ticks:
            pen.rule(axis_tag(), [(tick.at, -3), (tick.at, bottom)])
        write_across(pen, thinned(ticks), -6, above=True)
        places = {}
        for section, (_, names) in zip(sections, self.sections, strict=True):
            write_heading(pen, section)
            for y, name in zip(section.middles, names, strict=True):
                step = steps[name]
                self._write_step(name, labels[name], (PADDING, y), (0, 0.5))
                for index, (actor, paint) in enumerate(self.actors.items()):
                    if actor in step.actors:
                        at = first_actor + _ACTOR_PITCH * index, y
                        pen.marker(part(name), at, 5, paint, index)
                if step.score is not None:
                    places[name] = scale.at(step.score), y
        self._draw_feelings(places)
        entries = [
            LegendEntry(actor, paint, "marker", index)
            for index, (actor, paint) in enumerate(self.actors.items())
        ]
        draw_legend(pen, entries, (PADDING, bottom + 14), width - 2 * PADDING)

    def _write_step(self, name: str, label: MeasuredLabel, at: Point, anchor: Point) -> None:
        step = self.steps[name]
        color = self.pen.series_paint(name, step, 0).text
        self.pen.write(part(name), label, at, anchor, color, link=step.link)

    def _draw_feelings(self, places: dict[str, Point]) -> None:
        """A face for each step, joined by a line. Its mouth says what its colour does."""
        pen, colors = self.pen, self.pen.theme.colors
        if len(places) > 1:
            paint = pen.flat(pen.axis_color, "transparent", 2)
            pen.builder.line(part("(feelings)", "line"), list(places.values()), paint)
        for name, (x, y) in places.items():
            step, start = self.steps[name], len(pen.builder.elements)
            mood = max(-1, min(1, ((step.score or 0) - 3) / 2))
            hue = colors["teal" if mood > 0 else "red" if mood < 0 else "yellow"]
            paint = pen.mark_paint(name, step, hue, 0.25 + 0.25 * abs(mood) + 0.2 * (not mood))
            box = x - _FACE, y - _FACE, 2 * _FACE, 2 * _FACE
            pen.builder.shape("ellipse", node_tag(name), box, paint, link=step.link)
            ink = mix(pen.theme.text, paint.stroke, 0.2)
            features = pen.flat(ink, "transparent", 1.5)
            for dx in -4, 4:
                eye = [(x + dx, y - 4.5), (x + dx, y - 2.5)]
                pen.builder.line(part(name), eye, features._replace(width=2), roughness=0)
            mouth = [(x + dx, y + 4.5 + mood * (2 - dx * dx / 7)) for dx in (-5, -3, 0, 3, 5)]
            pen.builder.line(part(name), mouth, features, roughness=0)
            pen.builder.group_since(start, name)
