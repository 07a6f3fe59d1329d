/** The server's event stream, which keeps everything on the page current. */

import { useEffect, useEffectEvent } from "react";
import { followRename } from "../app/route.tsx";
import { Store } from "../app/store.ts";
import { socketAddress } from "./client.ts";
import { withKey } from "./key.ts";
import { queries, refresh } from "./queries.ts";
import type { Library, ServerEvent } from "./types.ts";

const RETRY_MS = 1500;

export const connection = new Store({ lost: false });
const listeners = new Set<(event: ServerEvent) => void>();

export function useServerEvent(listener: (event: ServerEvent) => void) {
  const onEvent = useEffectEvent(listener);
  useEffect(() => {
    const forward = (event: ServerEvent) => onEvent(event);
    listeners.add(forward);
    return () => void listeners.delete(forward);
  }, []);
}

/** Listens until the returned function is called. */
export function listen(): () => void {
  let socket: WebSocket;
  let retry: number | undefined;
  const connect = () => {
    socket = new WebSocket(socketAddress(withKey("/ws/events")));
    socket.onopen = () => {
      connection.set({ lost: false });
      // Events were missed while the socket was closed.
      refresh();
    };
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = () => {
      connection.set({ lost: true });
      refresh("session");
      retry = window.setTimeout(connect, RETRY_MS);
    };
  };
  connect();
  return () => {
    clearTimeout(retry);
    socket.onclose = null;
    socket.close();
  };
}

function receive(event: ServerEvent) {
  if (event.type === "library") updateLibrary(event);
  else if (event.type === "renamed") followRename(event.from, event.to);
  else refresh(event.type);
  for (const listener of listeners) listener(event);
}

function updateLibrary({ changed, removed }: Extract<ServerEvent, { type: "library" }>) {
  const touched = new Set([...removed, ...changed.map((entry) => entry.id)]);
  queries.setQueryData<Library>(
    ["library"],
    (library) =>
      library && {
        ...library,
        drawings: [...library.drawings.filter(({ id }) => !touched.has(id)), ...changed],
        deleted: library.deleted.filter(({ id }) => !touched.has(id)),
      },
  );
  // The event does not say what went to the trash, and an answer on its way may be older than it.
  if (removed.length || queries.isFetching({ queryKey: ["library"] })) refresh("library");
  refresh("search");
  queries.invalidateQueries({
    queryKey: ["drawing"],
    predicate: ({ state }) => !state.data || touched.has((state.data as { id: string }).id),
  });
}
