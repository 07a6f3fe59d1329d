import { Activity } from "lucide-react";
import { useEditor } from "../editor/context.ts";
import type { Panel } from "../editor/panel.ts";
import { ActivityList } from "./Activity.tsx";
import { t } from "./messages.ts";

export const activityPanel: Panel = {
  id: "activity",
  icon: Activity,
  title: () => t.activity,
  Content: () => (
    <div className="panel-body stack">
      <ActivityList drawing={useEditor().drawing.id} />
    </div>
  ),
};
