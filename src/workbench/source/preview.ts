import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { post } from "../api/client.ts";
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
    queryFn: () => post<Preview>("/api/preview", { drawing: drawing.id, source, want: ["scene"] }),
    enabled: source !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const [scene, setScene] = useState<Scene | null>(null);
  if (data?.scene && data.scene !== scene) setScene(data.scene);
  return { preview: data ?? (error ? failure(error) : undefined), scene };
}

function failure({ message }: Error): Preview {
  const where = { line: 1, column: 1, ids: [] };
  const diagnostic = { code: "preview", severity: "error" as const, message, hint: "", ...where };
  return { ok: false, svg: null, scene: null, diagnostics: [diagnostic] };
}
