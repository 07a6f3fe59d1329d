import { getCommonBounds } from "@excalidraw/excalidraw";
import { useStore } from "../app/store.ts";
import { outlinesOf, pointsOf } from "./items.ts";
import type { Stage } from "./stage.ts";

const MARGIN = 5;

/** Shows the selection on a canvas in view mode. */
export function Highlights({ stage }: { stage: Stage }) {
  return <Outlines stage={stage} ids={useStore(stage.selection).ids} />;
}

export function Outlines({ stage, ids }: { stage: Stage; ids: string[] }) {
  const { elements, scrollX, scrollY, zoom } = useStore(stage.view);
  return (
    <svg className="highlights" aria-hidden="true">
      <g transform={`scale(${zoom}) translate(${scrollX} ${scrollY})`}>
        {outlinesOf(elements, ids).map((element) => {
          if (element.type === "arrow") {
            return <polyline key={element.id} points={pointsOf(element).join(" ")} />;
          }
          const [left, top, right, bottom] = getCommonBounds([element]);
          return (
            <rect
              key={element.id}
              x={left - MARGIN}
              y={top - MARGIN}
              width={right - left + 2 * MARGIN}
              height={bottom - top + 2 * MARGIN}
              rx={10}
            />
          );
        })}
      </g>
    </svg>
  );
}
