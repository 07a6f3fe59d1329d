import { useEffect, useEffectEvent } from "react";

const TEXT_INPUTS = "input, textarea, select, [contenteditable], [role=dialog], [role=menu]";

/**
 * Runs `action` on a key, such as "/" or "mod+s". A bare key is left to a field that is being typed
 * in; one with `mod` (Ctrl or ⌘) is taken before the canvas or the browser sees it.
 */
export function useShortcut(keys: string, action: () => void) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const mod = event.ctrlKey || event.metaKey;
    if (event.altKey || `${mod ? "mod+" : ""}${event.key}` !== keys) return;
    if (!mod && event.target instanceof Element && event.target.closest(TEXT_INPUTS)) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    window.addEventListener("keydown", listener, true);
    return () => window.removeEventListener("keydown", listener, true);
  }, []);
}

export const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
