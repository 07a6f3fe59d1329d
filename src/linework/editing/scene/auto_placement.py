"""Find positions for the elements that one call adds."""

from __future__ import annotations

from collections.abc import Sequence

from linework.editing.scene.connectors import Connector
from linework.editing.scene.model import Canvas, CanvasError
from linework.editing.scene.placing import (
    DIRECTIONS,
    GAP,
    PADDING,
    STEP,
    UnplacedLayout,
    beside,
    containers_of,
    grow_around,
    likely_sides,
    put_near,
)
from linework.editing.scene.shapes import shift
from linework.editing.scene.shorthand import NewElement
from linework.layout.fixed.geometry import SIDES, grown, rect_of, union
from linework.layout.graph import Direction, Point, Size
from linework.scene import build
from linework.scene.element_types import FRAMES


class AutoPlacer:
    """Places elements with x and y, then connected blocks, then those `near` another."""

    def __init__(
        self,
        canvas: Canvas,
        specs: dict[str, NewElement],
        members: dict[str, list[str]],
        connectors: list[Connector],
        old: list[str],
    ) -> None:
        self.canvas, self.specs, self.members, self.connectors = canvas, specs, members, connectors
        self.placed = [*old, *(key for key, spec in specs.items() if spec.x is not None)]
        self.waiting = {key for key, spec in specs.items() if spec.x is None}
        self.enlarged: list[str] = []
        """The containers that were there, and grew to take something in."""
        self.flow: Direction | None = None
        """The direction of the last block, for the arrows that lead to it."""
        self.unrouted = {connector.arrow: connector for connector in connectors}
        self.parents = {inner: key for key, inside in members.items() for inner in inside}
        for key in members:
            around = key
            for _ in members:
                around = self.parents.get(around, "")
                if around == key:
                    raise CanvasError("invalid_arguments", f'"{key}" would contain itself')

    def run(self, direction: Direction | None) -> list[Connector]:
        """Returns the connectors that still need a route."""
        self._place_near()
        for keys in self._blocks():
            self._place_block(keys, direction)
        self._place_near()
        if stuck := [key for key in self.specs if key in self.waiting and key not in self.members]:
            message = f'"{stuck[0]}" is to be near something that has no place yet; drop one `near`'
            raise CanvasError("invalid_arguments", message)
        for key in sorted(self.members, key=lambda key: -len(self._with_ancestors(key))):
            self._wrap(key)
        return list(self.unrouted.values())

    def _with_ancestors(self, key: str) -> list[str]:
        keys = [key]
        while keys[-1] in self.parents:
            keys.append(self.parents[keys[-1]])
        return keys

    def _moving(self) -> set[str]:
        return self.waiting | self.unrouted.keys()

    def _mark_placed(self, keys: Sequence[str]) -> None:
        self.waiting.difference_update(keys)
        self.placed += keys

    def _place_near(self) -> None:
        canvas = self.canvas
        relative = {
            k: s for k, s in self.specs.items() if (s.near or s.within) and k not in self.members
        }
        while ready := [
            key
            for key, spec in relative.items()
            if key in self.waiting
            and self.waiting.isdisjoint(map(canvas.find, filter(None, (spec.near, spec.within))))
        ]:
            for key in ready:
                self._place_one(key, relative[key])
                self._mark_placed([key])

    def _place_one(self, key: str, spec: NewElement) -> None:
        canvas = self.canvas
        within = canvas.editable(spec.within) if spec.within else None
        held = [k for k in canvas.inside(within) if k not in self._moving()] if within else []
        tied = [anchor for anchor, _, _ in self._anchors([key]) if anchor in held]
        shapes = [k for k in held if canvas[k]["type"] != "arrow"]
        anchor = canvas.find(spec.near) if spec.near else next(iter(tied + shapes[::-1]), None)
        if anchor:
            steps = self._steps([key], [anchor], GAP)
            put_near(canvas, [key], anchor, spec.side, self._moving(), steps, within)
        elif within:
            (left, top, _, _), (x, y, _, _) = canvas.box(within), canvas.box(key)
            shift(canvas, [key], (left + PADDING - x, top + 2 * PADDING - y))
        if within:
            holders = [within, *containers_of(canvas, within)]
            self.enlarged += grow_around(canvas, key, holders)
            self._adopt(within, [key])

    def _adopt(self, container: str, keys: Sequence[str]) -> None:
        canvas = self.canvas
        is_group = (canvas.tag(container) or {"role": None})["role"] == "group"
        for key in keys:
            if canvas[container]["type"] in FRAMES:
                for each in key, *canvas.followers(key):
                    canvas.set(each, frameId=container)
            elif is_group and (tag := canvas.tag(key)) and "parent" in tag:
                named = {"linework": {**tag, "parent": canvas.name(container)}}
                canvas.set(key, customData=canvas[key]["customData"] | named)

    def _steps(self, keys: Sequence[str], anchors: Sequence[str], least: float) -> Size:
        """Room, across and down, for the arrows between the two and for their labels."""
        across = down = least
        for connector in self.connectors:
            ends = {connector.source, connector.target}
            if ends.intersection(keys) and ends.intersection(anchors):
                label = self.canvas.label(connector.arrow) or {"width": 0, "height": 0}
                across = max(across, STEP, label["width"] + 56)
                down = max(down, STEP, label["height"] + 56)
        return across, down

    def _blocks(self) -> list[list[str]]:
        """Connected sets that join an item already placed, and then all the rest as one."""
        loose = [k for k, s in self.specs.items() if k in self.waiting and not (s.near or s.within)]
        # A container whose members are placed otherwise is drawn around them at the end.
        elsewhere = {
            around for k in self.parents if k not in loose for around in self._with_ancestors(k)
        }
        sets = {key: [key] for key in loose if key not in elsewhere}
        for a, b in [
            *((connector.source, connector.target) for connector in self.connectors),
            *self.parents.items(),
        ]:
            if a in sets and b in sets and sets[a] is not sets[b]:
                joined = sets[a] + sets[b]
                sets.update(dict.fromkeys(joined, joined))
        blocks = [[k for k in sets if k in keys] for key, keys in sets.items() if keys[0] == key]
        hanging = [keys for keys in blocks if self._anchors(keys)]
        rest = [key for key in sets if not any(key in keys for keys in hanging)]
        return [*hanging, rest] if rest else hanging

    def _anchors(self, keys: list[str]) -> list[tuple[str, str, bool]]:
        """Each connection to a placed item: its id, the new id, and if it points at the new."""
        ends = [(connector.source or "", connector.target or "") for connector in self.connectors]
        pairs = [(a, b, True) for a, b in ends] + [(b, a, False) for a, b in ends]
        pairs += [(a, b, True) for inside in self.members.values() for a in inside for b in inside]
        return [pair for pair in pairs if pair[1] in keys and pair[0] not in self.waiting]

    def _place_block(self, keys: list[str], direction: Direction | None) -> None:
        canvas, hanging = self.canvas, self._anchors(keys)
        # What leads into the block decides where it goes; only failing that, what it leads to.
        hanging = [each for each in hanging if each[2]] or hanging
        anchors = list(dict.fromkeys(anchor for anchor, _, _ in hanging))
        inner = [
            connector
            for connector in self.connectors
            if connector.source in keys and connector.target in keys
        ]
        parents = {key: self.parents[key] for key in keys if self.parents.get(key) in keys}
        by: Point
        if anchors:
            outward = hanging[0][2]
            turn = 0 if outward else 2
            sides = likely_sides(canvas, anchors, outward=outward)
            sides = [SIDES[DIRECTIONS.index(direction) ^ turn]] if direction else sides
            options: list[tuple[float, int, Point, UnplacedLayout]] = []
            for side in sides:
                flow = DIRECTIONS[SIDES.index(side) ^ turn]
                block = UnplacedLayout(canvas, dict.fromkeys(keys, ()), parents, inner, flow)
                step = self._steps(keys, anchors, STEP)[SIDES.index(side) & 1]
                focus = block.centre_of({key for _, key, _ in hanging})
                deviation, by = beside(
                    canvas, block.bounds, anchors, side, self._moving(), step, focus
                )
                options.append((deviation, len(options), by, block))
                if not deviation:
                    break
            _, _, by, block = min(options)
        else:
            block = UnplacedLayout(canvas, dict.fromkeys(keys, ()), parents, inner, direction)
            wanted = rect_of(block.bounds)._replace(x=0, y=0)
            if self.placed:
                left, _, _, bottom = union(map(canvas.box, self.placed))
                wanted = wanted._replace(x=round(left), y=round(bottom) + STEP)
            by = wanted.x - block.bounds[0], wanted.y - block.bounds[1]
        left_over, self.flow = block.move(by), block.layout.direction
        for connector in inner:
            if connector not in left_over:
                del self.unrouted[connector.arrow]
        self._mark_placed(keys)

    def _wrap(self, key: str) -> None:
        """Fit a container around its members if nothing else has, and put it under them."""
        canvas, inside = self.canvas, self.members[key]
        left, top, right, bottom = grown(union(map(canvas.box, inside)), PADDING)
        if key in self.waiting:
            label = canvas.label(key)
            top -= label["height"] if label else 0
            right = max(right, left + label["width"] + PADDING) if label else right
            shift(canvas, [key], (left - canvas[key]["x"], top - canvas[key]["y"]))
            canvas.set(key, width=build.number(right - left), height=build.number(bottom - top))
            self._mark_placed([key])
        if canvas[key]["type"] in FRAMES:
            self._adopt(key, canvas.inside(key))
        else:
            self._adopt(key, inside)
            held = [each for item in canvas.inside(key) for each in (item, *canvas.followers(item))]
            canvas.send_behind([key, *canvas.followers(key)], under=held)
