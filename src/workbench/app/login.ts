/** Logs in with the link that opened the page. */

import { post } from "../api/client.ts";
import { storeLoginKey } from "../api/key.ts";
import { replaceRouteParams, route } from "./route.tsx";

export async function logInWithLink() {
  if (location.pathname !== "/login") return;
  const { token = "", drawing } = route.value.place;
  // This takes the link's secret out of the address bar.
  replaceRouteParams({ drawing });
  try {
    storeLoginKey((await post("/api/login", { token })).key);
  } catch {
    replaceRouteParams({ login: "failed" });
  }
}
