/** What a feature provides to get a side panel in the editor. */

import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";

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
