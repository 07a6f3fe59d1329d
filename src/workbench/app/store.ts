import { useSyncExternalStore } from "react";

/** State that lives outside React, and that components can follow with `useStore`. */
export class Store<State extends object> {
  value: State;
  private readonly listeners = new Set<() => void>();

  constructor(value: State) {
    this.value = value;
  }

  set(changes: Partial<State>) {
    const keys = Object.keys(changes) as (keyof State)[];
    if (keys.every((key) => changes[key] === this.value[key])) return;
    this.value = { ...this.value, ...changes };
    for (const listener of this.listeners) listener();
  }

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };
}

/** A store that this browser keeps between visits. */
export function persistentStore<State extends object>(key: string, defaults: State): Store<State> {
  const store = new Store<State>({ ...defaults, ...JSON.parse(localStorage.getItem(key) ?? "{}") });
  store.subscribe(() => localStorage.setItem(key, JSON.stringify(store.value)));
  return store;
}

export function useStore<State extends object>(store: Store<State>): State {
  return useSyncExternalStore(store.subscribe, () => store.value);
}
