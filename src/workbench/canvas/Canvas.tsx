/** Excalidraw as the workbench shows it, with a layer on top for highlights and pins. */

import {
  Excalidraw,
  hashElementsVersion,
  MainMenu,
  viewportCoordsToSceneCoords,
} from "@excalidraw/excalidraw";
import type { ExcalidrawImperativeAPI, ExcalidrawProps } from "@excalidraw/excalidraw/types";
import {
  type PointerEvent,
  type ReactNode,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { appearance, preferences } from "../app/preferences.ts";
import { useStore } from "../app/store.ts";
import { Highlights } from "./Highlights.tsx";
import { itemAt, itemOf } from "./items.ts";
import type { Stage } from "./stage.ts";
import { fit } from "./viewport.ts";
import "@excalidraw/excalidraw/index.css";
import "./canvas.css";

// Saving and exporting are the editor's, so that they give what the site will show.
const OPTIONS: ExcalidrawProps["UIOptions"] = {
  canvasActions: { export: false, loadScene: false, saveAsImage: false, saveToActiveFile: false },
};

const MENU = (
  <MainMenu>
    <MainMenu.DefaultItems.SearchMenu />
    <MainMenu.DefaultItems.Help />
    <MainMenu.DefaultItems.ClearCanvas />
    <MainMenu.Separator />
    <MainMenu.DefaultItems.ChangeCanvasBackground />
  </MainMenu>
);

interface CanvasProps extends ExcalidrawProps {
  stage: Stage;
  className?: string;
  /** Runs once the initial data is on the canvas. What it returns runs when the canvas closes. */
  onLoad(canvas: ExcalidrawImperativeAPI): (() => void) | undefined;
  children?: ReactNode;
}

export function Canvas({ stage, className = "", onLoad, children, ...props }: CanvasProps) {
  const { dark } = useStore(appearance);
  const { language } = useStore(preferences);
  const [canvas, setCanvas] = useState<ExcalidrawImperativeAPI>();
  const pressedAt = useRef({ x: 0, y: 0 });
  const loaded = useEffectEvent(onLoad);

  // A plain effect would end after Excalidraw has emptied its scene, which looks like deleting.
  useLayoutEffect(() => {
    if (!canvas) return;
    let close: (() => void) | undefined;
    const publish = () => {
      if (canvas.getAppState().isLoading) return;
      if (stage.canvas !== canvas) {
        stage.canvas = canvas;
        close = loaded(canvas);
        fit(canvas);
      }
      publishView(canvas, stage);
    };
    const stop = canvas.onChange(publish);
    publish();
    return () => {
      stop();
      close?.();
      if (stage.canvas === canvas) stage.canvas = null;
    };
  }, [canvas, stage]);

  // Excalidraw selects nothing in view mode, but a reviewer has to point at things.
  const pick = (event: PointerEvent) => {
    const moved = Math.hypot(
      event.clientX - pressedAt.current.x,
      event.clientY - pressedAt.current.y,
    );
    if (!canvas || !props.viewModeEnabled || stage.hasOwnPicker || moved > 4) return;
    if (!(event.target instanceof HTMLCanvasElement)) return;
    const { x, y } = viewportCoordsToSceneCoords(event, canvas.getAppState());
    const id = itemAt(canvas.getSceneElements(), x, y);
    const kept = event.shiftKey ? stage.selection.value.ids.filter((other) => other !== id) : [];
    stage.select(id ? [...kept, id] : kept);
  };

  return (
    <div
      className={`canvas ${className}`}
      onPointerDownCapture={({ clientX, clientY }) => {
        pressedAt.current = { x: clientX, y: clientY };
      }}
      onPointerUpCapture={pick}
    >
      <Excalidraw
        {...props}
        excalidrawAPI={setCanvas}
        theme={dark ? "dark" : "light"}
        langCode={language === "zh" ? "zh-CN" : "en"}
        UIOptions={OPTIONS}
        aiEnabled={false}
        // An embed would load another site.
        validateEmbeddable={false}
      >
        {MENU}
      </Excalidraw>
      <div className="canvas-layer">
        {props.viewModeEnabled && <Highlights stage={stage} />}
        {children}
      </div>
    </div>
  );
}

function publishView(canvas: ExcalidrawImperativeAPI, stage: Stage) {
  const { scrollX, scrollY, zoom, selectedElementIds, viewModeEnabled } = canvas.getAppState();
  const elements = canvas.getSceneElements();
  const changes = hashElementsVersion(elements);
  stage.view.set({ elements, changes, scrollX, scrollY, zoom: zoom.value });
  if (viewModeEnabled) return;
  stage.select([...new Set(elements.filter(({ id }) => selectedElementIds[id]).map(itemOf))]);
}
