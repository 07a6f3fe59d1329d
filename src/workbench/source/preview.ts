import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useState } from "react";
import { failedWith, post } from "../api/client.ts";
import type { Drawing, Preview, Scene } from "../api/types.ts";
import type { Room } from "../room/room.ts";

const PAUSE_MS = 120;

export const sourceOf = (room: Room) => room.doc.getText("source");

/** What the room's text draws, and the last scene that it drew without an error. */
export function usePreview(drawing: Drawing, room: Room | null) {
  const [source, setSource] = useState<string>();
  useEffect(() => {
    if (!room) return;
    const text = sourceOf(room);
    let timer: number | undefined;
    const later = () => {
      clearTimeout(timer);
      timer = window.setTimeout(() => setSource(text.toString()), PAUSE_MS);
    };
    setSource(text.toString());
    text.observe(later);
    return () => {
      clearTimeout(timer);
      text.unobserve(later);
    };
  }, [room]);

  const { data, error } = useQuery({
    queryKey: ["preview", drawing.id, drawing.state, source],
    queryFn: () => post("/api/preview", { drawing: drawing.id, source, want: ["scene"] }),
    enabled: source !== undefined,
    gcTime: 0,
  });
  const [last, setLast] = useState<{ preview?: Preview; scene?: Scene }>({});
  if (data && data !== last.preview) setLast({ preview: data, scene: data.scene ?? last.scene });
  // Being offline is no fault of the source, and has its own banner.
  const refusal = useMemo(
    () => (error && !failedWith(error, "unreachable") ? failure(error) : undefined),
    [error],
  );
  return { preview: refusal ?? last.preview, scene: last.scene };
}

function failure({ message }: Error): Preview {
  const where = { line: 1, column: 1, ids: [] };
  const diagnostic = { code: "preview", severity: "error" as const, message, hint: "", ...where };
  return { ok: false, svg: null, scene: null, diagnostics: [diagnostic] };
}
