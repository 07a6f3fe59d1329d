import type { CSSProperties, KeyboardEvent, PointerEvent, ReactNode } from "react";
import { preferences } from "../app/preferences.ts";
import { useStore } from "../app/store.ts";
import { t } from "./messages.ts";

const [NARROWEST, WIDEST] = [15, 70];

const resize = (split: number) =>
  preferences.set({ split: Math.min(Math.max(Math.round(split * 10) / 10, NARROWEST), WIDEST) });

/** The editor's left pane, with an edge to drag. */
export function Splitter({ hidden, children }: { hidden: boolean; children: ReactNode }) {
  const { split } = useStore(preferences);
  const drag = (event: PointerEvent<HTMLElement>) => {
    if (event.currentTarget.hasPointerCapture(event.pointerId)) {
      resize((event.clientX / innerWidth) * 100);
    }
  };
  const step = ({ key }: KeyboardEvent) => {
    if (key === "ArrowLeft" || key === "ArrowRight") resize(split + (key === "ArrowLeft" ? -2 : 2));
  };
  return (
    <div className="splitter" hidden={hidden} style={{ "--split": `${split}%` } as CSSProperties}>
      {children}
      <hr
        tabIndex={0}
        aria-label={t.resize}
        aria-orientation="vertical"
        aria-valuemin={NARROWEST}
        aria-valuemax={WIDEST}
        aria-valuenow={split}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={drag}
        onKeyDown={step}
      />
    </div>
  );
}
