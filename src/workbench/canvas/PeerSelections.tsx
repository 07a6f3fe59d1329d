/** Shows what the others in the room have selected on a generated picture, in their colours. */

import { getCommonBounds } from "@excalidraw/excalidraw";
import { type CSSProperties, useEffect, useState } from "react";
import type { Awareness } from "y-protocols/awareness";
import { useStore } from "../app/store.ts";
import { peersIn } from "../room/presence.ts";
import { Outlines } from "./Highlights.tsx";
import { outlinesOf } from "./items.ts";
import type { Stage } from "./stage.ts";

const selectionsIn = (awareness: Awareness) =>
  peersIn(awareness).flatMap(([client, { user, selected }]) =>
    selected?.length ? [{ client, name: user.name, colour: user.color, ids: selected }] : [],
  );

export function PeerSelections({ stage, awareness }: { stage: Stage; awareness: Awareness }) {
  const { elements, scrollX, scrollY, zoom } = useStore(stage.view);
  const [selections, setSelections] = useState(() => selectionsIn(awareness));
  useEffect(() => {
    const update = () => setSelections(selectionsIn(awareness));
    awareness.on("change", update);
    update();
    return () => awareness.off("change", update);
  }, [awareness]);

  return selections.map(({ client, name, colour, ids }) => {
    const [first] = outlinesOf(elements, ids);
    if (!first) return null;
    const [, , right, bottom] = getCommonBounds([first]);
    const place = { left: (right + scrollX) * zoom, top: (bottom + scrollY) * zoom };
    return (
      <div key={client} className="peer-selection" style={{ "--accent": colour } as CSSProperties}>
        <Outlines stage={stage} ids={ids} />
        <span style={place} data-name={name} />
      </div>
    );
  });
}
