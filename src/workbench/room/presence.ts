/** Who else is in a room. */

import type { Awareness } from "y-protocols/awareness";
import type { Author } from "../api/types.ts";
import { hueOf } from "../ui/controls.tsx";

export interface Peer {
  user: Author & { id: string; color?: string; colorLight?: string };
  pointer?: { x: number; y: number; tool: "pointer" | "laser" };
  button?: "up" | "down";
  selected?: string[];
}

/** Everyone else, by their client id. The server writes `user`; the peer writes the rest. */
export function peersIn(awareness: Awareness): [number, Peer][] {
  const states = [...awareness.getStates()] as [number, Peer][];
  return states.filter(([client, peer]) => client !== awareness.clientID && peer.user);
}

/** Gives each peer's caret in the source editor the hue of their avatar and pointer. */
export function colourPeers(awareness: Awareness) {
  const colour = () => {
    for (const [, { user }] of peersIn(awareness)) {
      user.color = `oklch(0.52 0.12 ${hueOf(user.name)})`;
      user.colorLight = `oklch(0.72 0.15 ${hueOf(user.name)} / 0.25)`;
    }
  };
  awareness.on("change", colour);
  awareness.on("update", colour);
}
