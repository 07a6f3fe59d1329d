/** Where the person is. All of it is in the query string, so every view has an address. */

import type { ComponentProps } from "react";
import { address } from "../api/client.ts";
import { Store, useStore } from "./store.ts";

export type Place = Partial<Record<string, string>>;

const current = (): Place => Object.fromEntries(new URLSearchParams(location.search));

/** `visit` counts moves to another view, but not changes within one. */
export const route = new Store({ place: current(), visit: 0 });

const arrive = () => route.set({ place: current(), visit: route.value.visit + 1 });
window.addEventListener("popstate", arrive);

export function go(place: Place) {
  history.pushState(null, "", address("/", place));
  arrive();
}

/** Replaces all the parameters, with no new entry in the browser's history. */
export function replacePlace(place: Place) {
  history.replaceState(null, "", address("/", place));
  route.set({ place: current() });
}

/** Changes some of the current view's parameters. */
export const amend = (changes: Place) => replacePlace({ ...route.value.place, ...changes });

export function followRename(from: string, to: string) {
  if (from !== to && route.value.place.drawing === from) amend({ drawing: to });
}

export const usePlace = () => useStore(route).place;

export function Link({ to, children, ...props }: ComponentProps<"a"> & { to: Place }) {
  return (
    <a
      {...props}
      href={address("/", to)}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        go(to);
      }}
    >
      {children}
    </a>
  );
}
