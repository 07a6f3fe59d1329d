/** What is drawn over the picture: handles, pins, and the feedback of a drag. */

import { Pin } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "../app/store.ts";
import type { Controller } from "./controller.tsx";
import type { Item } from "./diagram.ts";
import type { Drag, Drop } from "./drops.ts";
import { handlesOf } from "./handles.ts";
import { type Box, boxAround, Layout, type Point } from "./layout.ts";

type ToScreen = (point: Point) => Point;

export function Overlay({ controller }: { controller: Controller }) {
  const { stage } = controller.editor;
  const { elements, scrollX, scrollY, zoom } = useStore(stage.view);
  const { hover, dragging, draft } = useStore(controller.state);
  useStore(stage.selection);
  const { diagram, selected } = controller;
  // While the picture moves, its elements are not yet where the layout has them.
  const layout = useStore(stage.motion).isMoving
    ? new Layout(diagram, elements)
    : controller.layout;
  const screen: ToScreen = ([x, y]) => [(x + scrollX) * zoom, (y + scrollY) * zoom];
  const hovered = diagram.get(hover?.id);
  const handles = dragging || draft ? [] : handlesOf(layout, selected, hover, zoom);
  const pinned = layout.drawn("node", "note").filter(({ values }) => values.position);
  const [left, top] = screen(dragging?.point ?? [0, 0]);

  return (
    <>
      <svg className="gesture-marks" aria-hidden="true">
        {hovered && !selected.includes(hovered) && !draft && (
          <Shape layout={layout} item={hovered} screen={screen} className="hovered" />
        )}
        {pinned.map((item) => {
          const [x, y] = screen([layout.boxOf(item)[0], layout.boxOf(item)[1]]);
          return (
            <g key={item.id} className="pinned" transform={`translate(${x} ${y})`}>
              <circle r={9} />
              <g transform="scale(0.5) translate(-12 -12)">
                <Pin className="pin-glyph" />
              </g>
            </g>
          );
        })}
        {dragging && <Feedback layout={layout} screen={screen} {...dragging} />}
        {draft?.line && <Arrow from={screen(draft.line[0])} to={screen(draft.line[1])} />}
        {handles.map(({ at, end, outwards }) => (
          <g
            key={end ?? String(outwards)}
            className="handle"
            transform={`translate(${screen(at).join(" ")})`}
          >
            <circle r={end ? 5 : 7} className={end ? "end" : undefined} />
            {!end && <path d="M-3 0h6M0 -3v6" />}
          </g>
        ))}
      </svg>
      {dragging?.drop && (
        <div className="drag-hint truncate" style={{ left, top }}>
          {dragging.drop.words}
        </div>
      )}
    </>
  );
}

interface FeedbackProps {
  layout: Layout;
  screen: ToScreen;
  drag: Drag;
  point: Point;
  drop?: Drop;
}

function Feedback({ layout, screen, drag, point, drop }: FeedbackProps) {
  const { isSequence } = layout.diagram;
  const [start, end] = [screen(drag.start), screen(point)];
  let dragged: ReactNode;
  if (drag.type === "marquee") {
    dragged = <Rectangle box={boxAround(drag.start, point)} screen={screen} className="marquee" />;
  } else if (drag.type === "move") {
    const isMessage = drag.items[0]?.role === "edge";
    const [across, down] = [end[0] - start[0], end[1] - start[1]];
    const shift = !isSequence ? [across, down] : isMessage ? [0, down] : [across, 0];
    dragged = (
      <g transform={`translate(${shift.join(" ")})`}>
        {drag.items.map((item) => (
          <Shape key={item.id} layout={layout} item={item} screen={screen} className="ghost" />
        ))}
      </g>
    );
  } else {
    const route = drag.type === "reconnect" ? layout.routes.get(drag.item.id) : undefined;
    const isTail = drag.type === "reconnect" && drag.end === "from";
    const fixed = screen((isTail ? route?.at(-1) : route?.[0]) ?? drag.start);
    const loose: Point = isSequence ? [end[0], fixed[1]] : end;
    dragged = isTail ? <Arrow from={loose} to={fixed} /> : <Arrow from={fixed} to={loose} />;
  }
  const [left = 0, top = 0, right = 0, bottom = 0] = drop?.mark ?? [];
  return (
    <>
      {drop?.target && (
        <Shape layout={layout} item={drop.target} screen={screen} className="target" />
      )}
      {dragged}
      {drop?.mark && (
        <polyline
          className="slot"
          points={[screen([left, top]), screen([right, bottom])].join(" ")}
        />
      )}
    </>
  );
}

interface ShapeProps {
  layout: Layout;
  item: Item;
  screen: ToScreen;
  className: string;
}

function Shape({ layout, item, screen, className }: ShapeProps) {
  const route = layout.routes.get(item.id);
  if (route) return <polyline className={className} points={route.map(screen).join(" ")} />;
  return <Rectangle box={layout.boxOf(item)} screen={screen} className={className} margin={4} />;
}

function Rectangle(props: { box: Box; screen: ToScreen; className: string; margin?: number }) {
  const { box, screen, className, margin = 0 } = props;
  const [[left, top], [right, bottom]] = [screen([box[0], box[1]]), screen([box[2], box[3]])];
  if (!Number.isFinite(left)) return null;
  return (
    <rect
      className={className}
      x={left - margin}
      y={top - margin}
      width={right - left + 2 * margin}
      height={bottom - top + 2 * margin}
      rx={2 + 2 * margin}
    />
  );
}

function Arrow({ from, to }: { from: Point; to: Point }) {
  const degrees = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  return (
    <g className="rubber-band">
      <polyline points={[from, to].join(" ")} />
      <path d="M0 0l-10 -5v10z" transform={`translate(${to.join(" ")}) rotate(${degrees})`} />
    </g>
  );
}
