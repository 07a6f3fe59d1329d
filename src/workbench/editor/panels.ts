/** The editor's side panels. A feature plugs in by adding its own to the list. */

import { activityPanel } from "../activity/ActivityPanel.tsx";
import { assistantPanel, inspectorPanel } from "../agents/panels.tsx";
import { historyPanel } from "../history/HistoryPanel.tsx";
import { reviewPanel } from "../review/ReviewPanel.tsx";
import type { Panel } from "./panel.ts";

export const PANELS: Panel[] = [
  assistantPanel,
  historyPanel,
  reviewPanel,
  activityPanel,
  inspectorPanel,
];
