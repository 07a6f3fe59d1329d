/** Unlocking a generated diagram, and the two ways back to its source. */

import { useQuery } from "@tanstack/react-query";
import { Lock, PenLine } from "lucide-react";
import type { ComponentProps } from "react";
import { post, tool } from "../api/client.ts";
import { refresh, svgAddress, useAction, useThumbnail } from "../api/queries.ts";
import type { Drawing } from "../api/types.ts";
import { appearance } from "../app/preferences.ts";
import { followRename } from "../app/route.tsx";
import { useStore } from "../app/store.ts";
import { useEditor } from "../editor/context.ts";
import { meanings } from "../library/messages.ts";
import { waitUntilSent } from "../room/rooms.ts";
import { Button, Tip } from "../ui/controls.tsx";
import { FormDialog, showDialog } from "../ui/dialog.tsx";
import { Figure, Notice } from "../ui/states.tsx";
import { KeepDialog } from "./KeepDialog.tsx";
import { t } from "./messages.ts";

/** Makes a hand-edited scene the published picture of the source as it is now. */
async function editByHand(drawing: string) {
  await waitUntilSent();
  followRename(drawing, (await post("/api/edit-by-hand", { drawing })).id);
}

/** Over a picture that has no nodes or edges to point at, such as a chart. */
export function EditByHand() {
  if (useEditor().readOnly) return null;
  return (
    <div className="island stage-note">
      <Lock />
      {t.locked}
      <EditByHandButton compact />
    </div>
  );
}

export function EditByHandButton(props: Pick<ComponentProps<typeof Button>, "look" | "compact">) {
  const { drawing, showSource } = useEditor();
  const unlock = useAction(async () => {
    await editByHand(drawing.id);
    showSource(false);
    await refresh("drawing");
  });
  return (
    <Button {...props} icon={PenLine} busy={unlock.isPending} onClick={() => unlock.mutate()}>
      <span className="roomy">{t.editByHand}</span>
    </Button>
  );
}

export function HandEditsBanner() {
  const { drawing, readOnly } = useEditor();
  const { state } = drawing;
  const vouch = useAction(() => editByHand(drawing.id));
  if (state !== "diverged" && state !== "stale") return null;
  const redraw = !readOnly && (
    <Button compact onClick={() => showDialog(<RedrawDialog drawing={drawing} />)}>
      {t.redraw}
    </Button>
  );
  if (!drawing.scene_room) {
    return (
      <Notice tone="error" actions={redraw}>
        {t.sceneLost}
      </Notice>
    );
  }
  const actions = !readOnly && (
    <>
      {state === "stale" && (
        <Tip text={t.upToDateHint}>
          <Button compact busy={vouch.isPending} onClick={() => vouch.mutate()}>
            {t.upToDate}
          </Button>
        </Tip>
      )}
      <Button compact onClick={() => showDialog(<KeepDialog drawing={drawing.id} />)}>
        {t.keep}
      </Button>
      {redraw}
    </>
  );
  return (
    <Notice tone={state === "stale" ? "warning" : "accent"} icon={PenLine} actions={actions}>
      {meanings[state]}
    </Notice>
  );
}

function RedrawDialog({ drawing: { id, revision } }: { drawing: Drawing }) {
  const { dark } = useStore(appearance);
  const { data } = useQuery({
    queryKey: ["preview", id, "generated", dark],
    queryFn: () => post("/api/preview", { drawing: id, generated: true, dark, want: ["svg"] }),
    gcTime: 0,
  });
  const redraw = async () => {
    await waitUntilSent();
    await tool("render_diagram", { drawing: id }, { confirmed: true });
  };
  return (
    <FormDialog
      wide
      danger
      title={t.redrawTitle}
      description={t.redrawText}
      action={t.redrawAction}
      onSubmit={redraw}
    >
      <div className="side-by-side">
        <Figure caption={t.byHand} src={useThumbnail(id, { revision })} />
        <Figure caption={t.fromSource} src={svgAddress(data?.svg)} />
      </div>
    </FormDialog>
  );
}
