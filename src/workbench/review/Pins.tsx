import { getCommonBounds } from "@excalidraw/excalidraw";
import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import type { Comment } from "../api/types.ts";
import { updateRouteParams } from "../app/route.tsx";
import { useStore } from "../app/store.ts";
import { outlinesOf, pointsOf } from "../canvas/items.ts";
import { useEditor } from "../editor/context.ts";
import { Tip } from "../ui/controls.tsx";
import { t } from "./messages.ts";
import { useReview } from "./review.ts";

const PIN_WIDTH = 26;

function useOpenComments(): Comment[] {
  const comments = useReview(useEditor().drawing.id).data?.comments ?? [];
  return comments.filter(({ resolved }) => !resolved);
}

export function CommentCount() {
  const { length } = useOpenComments();
  return length ? <span className="count">{length}</span> : null;
}

/** A pin on each item that an open comment is about. It follows the item as it moves. */
export function Pins() {
  const { stage } = useEditor();
  const { elements, scrollX, scrollY, zoom } = useStore(stage.view);
  const taken = new Map<string, number>();
  return useOpenComments().flatMap(({ id, ids, text }) =>
    outlinesOf(elements, ids).map((element) => {
      const [x, y] = anchorOf(element, elements);
      const place = taken.get(element.id) ?? 0;
      taken.set(element.id, place + 1);
      const open = () => {
        updateRouteParams({ panel: "review", comment: String(id) });
        stage.show(ids);
      };
      return (
        <Tip key={`${id} ${element.id}`} text={text}>
          <button
            type="button"
            className="pin"
            aria-label={t.comment(id)}
            style={{ left: (x + scrollX) * zoom + place * PIN_WIDTH, top: (y + scrollY) * zoom }}
            onClick={open}
          >
            {id}
          </button>
        </Tip>
      );
    }),
  );
}

/** At the top right of a shape. On an arrow, just past its label, or else at its middle. */
function anchorOf(
  element: ExcalidrawElement,
  elements: readonly ExcalidrawElement[],
): [number, number] {
  if (element.type === "arrow") {
    const points = pointsOf(element);
    const [x = 0, y = 0] = points[Math.floor((points.length - 1) / 2)] ?? [];
    const [nextX = 0, nextY = 0] = points[Math.floor(points.length / 2)] ?? [];
    const label = elements.find((each) => each.type === "text" && each.containerId === element.id);
    return [(x + nextX + (label?.width ?? 0)) / 2 + 3, (y + nextY) / 2];
  }
  const [left, top, right, bottom] = getCommonBounds([element]);
  const inset = { diamond: 0.25, ellipse: 0.15 }[element.type as string] ?? 0.04;
  return [right - (right - left) * inset, top + (bottom - top) * inset];
}
