import { createRoot } from "react-dom/client";
import "./ui/theme.css";
import "./ui/controls.css";
import "./ui/surfaces.css";
import { App } from "./app/App.tsx";
import { logInWithLink } from "./app/login.ts";

Object.assign(window, { EXCALIDRAW_ASSET_PATH: "/static/" });

logInWithLink().then(() => {
  createRoot(document.getElementById("root") as HTMLElement).render(<App />);
});
