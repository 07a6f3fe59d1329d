/** Client-side routing. The route is the query string, so every view has an address. */

import type { ComponentProps } from "react";
import { withQuery } from "../api/client.ts";
import { Store, useStore } from "./store.ts";

export type RouteParams = Partial<Record<string, string>>;

const readParams = (): RouteParams => Object.fromEntries(new URLSearchParams(location.search));

/** `visit` counts moves to another view, but not changes within one. */
export const route = new Store({ place: readParams(), visit: 0 });

const enterView = () => route.set({ place: readParams(), visit: route.value.visit + 1 });
window.addEventListener("popstate", enterView);

export function navigate(place: RouteParams) {
  history.pushState(null, "", withQuery("/", place));
  enterView();
}

/** Replaces all the parameters, with no new entry in the browser's history. */
export function replaceRouteParams(place: RouteParams) {
  history.replaceState(null, "", withQuery("/", place));
  route.set({ place: readParams() });
}

/** Changes some of the current view's parameters. */
export const updateRouteParams = (changes: RouteParams) =>
  replaceRouteParams({ ...route.value.place, ...changes });

export function followRename(from: string, to: string) {
  if (from !== to && route.value.place.drawing === from) updateRouteParams({ drawing: to });
}

export const useRouteParams = () => useStore(route).place;

export function Link({ to, children, ...props }: ComponentProps<"a"> & { to: RouteParams }) {
  return (
    <a
      {...props}
      href={withQuery("/", to)}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        navigate(to);
      }}
    >
      {children}
    </a>
  );
}
