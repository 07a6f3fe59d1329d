/** The editor's side panels. A feature plugs in by adding its own to the list. */

import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import { activityPanel } from "../activity/ActivityPanel.tsx";
import { assistantPanel, inspectorPanel } from "../agents/panels.tsx";
import { historyPanel } from "../history/HistoryPanel.tsx";
import { reviewPanel } from "../review/ReviewPanel.tsx";

/** Each component may call `useEditor`. */
export interface Panel {
  /** Its name in the address: `?panel=history`. */
  id: string;
  icon: LucideIcon;
  title(): string;
  Content: ComponentType;
  /** A small count on the panel's button. */
  Count?: ComponentType;
  /** Drawn over the canvas, whether or not the panel is open. */
  Overlay?: ComponentType;
  editorsOnly?: boolean;
}

export const PANELS: Panel[] = [
  assistantPanel,
  historyPanel,
  reviewPanel,
  activityPanel,
  inspectorPanel,
];
