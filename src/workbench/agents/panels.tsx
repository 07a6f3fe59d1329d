import { Sparkles, SquareTerminal } from "lucide-react";
import { type ComponentType, lazy, Suspense } from "react";
import type { Panel } from "../editor/panel.ts";
import { Loading } from "../ui/states.tsx";
import { inspectorMessages } from "./inspector/messages.ts";
import { t } from "./messages.ts";
import "./agents.css";

const PREFETCH_MS = 300;

function whenOpened(load: () => Promise<{ default: ComponentType }>) {
  const Content = lazy(load);
  // Its code is fetched ahead of time, so that it also opens once the network has gone.
  setTimeout(() => load().catch(() => {}), PREFETCH_MS);
  return () => (
    <Suspense fallback={<Loading />}>
      <Content />
    </Suspense>
  );
}

export const assistantPanel: Panel = {
  id: "assistant",
  icon: Sparkles,
  title: () => t.assistant,
  Content: whenOpened(() => import("./Assistant.tsx")),
  editorsOnly: true,
};

export const inspectorPanel: Panel = {
  id: "inspector",
  icon: SquareTerminal,
  title: () => inspectorMessages.inspector,
  Content: whenOpened(() => import("./inspector/Inspector.tsx")),
  editorsOnly: true,
};
