/** An import as it goes: its steps, the output of each beside the photo, and how it ended. */

import { useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import { post } from "../api/client.ts";
import { useAction } from "../api/queries.ts";
import type { PhotoImport } from "../api/types.ts";
import { common } from "../app/i18n.ts";
import { navigate } from "../app/route.tsx";
import { Store, useStore } from "../app/store.ts";
import { Button } from "../ui/controls.tsx";
import { closeDialog, Dialog, showDialog } from "../ui/dialog.tsx";
import { Figure, Notice } from "../ui/states.tsx";
import { stops, t } from "./messages.ts";
import { Output } from "./Output.tsx";
import { fileAddress, fileOf, usePhotos } from "./runs.ts";
import { StepList } from "./StepList.tsx";

const watched = new Store({ id: "" });

export function RunDialog({ id }: { id: string }) {
  const run = usePhotos().data?.runs.find((each) => each.id === id);
  const [chosen, setChosen] = useState<number>();
  useEffect(() => {
    watched.set({ id });
    return () => watched.set({ id: "" });
  }, [id]);
  if (!run) return <Dialog title={t.title} description={t.gone} />;
  const shown = chosen ?? run.steps.length - 1;
  return (
    <Dialog title={t.title} description={run.drawing ?? run.name} wide>
      <div className="split-view photo-run">
        <div className="stack">
          <StepList run={run} shown={shown} onChoose={setChosen} />
          {run.running ? <Cancel run={run} /> : <Outcome run={run} />}
        </div>
        <div className="photo-panes">
          <Figure caption={t.photo} src={fileAddress(run, fileOf(run.steps[0], ".jpg"))} />
          <Output key={chosen} run={run} shown={shown} />
        </div>
      </div>
    </Dialog>
  );
}

function Cancel({ run }: { run: PhotoImport }) {
  const cancel = useAction(() => post(`/api/photos/${run.id}/cancel`, {}));
  return (
    <div className="row photo-ending">
      <span className="small muted grow">{t.goesOn}</span>
      <Button busy={cancel.isPending || cancel.isSuccess} onClick={() => cancel.mutate()}>
        {common.cancel}
      </Button>
    </div>
  );
}

function Outcome({ run }: { run: PhotoImport }) {
  const { drawing, problems } = run;
  const open = () => {
    closeDialog();
    navigate({ drawing: drawing ?? undefined });
  };
  return (
    <div className="stack photo-ending" role="status">
      <Notice tone={toneOf(run)}>{outcomeText(run)}</Notice>
      {problems.length > 0 && (
        <Notice tone="warning">{[t.stillWrong, ...problems].join("\n")}</Notice>
      )}
      <Button look={drawing ? "primary" : "plain"} onClick={drawing ? open : closeDialog}>
        {drawing ? t.open : common.close}
      </Button>
    </div>
  );
}

const toneOf = (run: PhotoImport) =>
  !run.drawing ? "error" : run.confirmed ? "success" : "warning";

function outcomeText({ stop, drawing, confirmed }: PhotoImport): string {
  if (drawing && !stop) return confirmed ? t.confirmed : t.unconfirmed;
  const why = (stops as Record<string, string>)[stop?.code ?? ""] ?? stop?.message ?? common.failed;
  return `${why}\n${drawing ? t.bestSoFar : t.nothingSaved}`;
}

/** A toast for each import whose dialog is closed, while it runs and when it ends. */
export function usePhotoAlerts() {
  const runs = usePhotos().data?.runs;
  const { id: open } = useStore(watched);
  const shown = useRef(new Map<string, string | number>());
  useEffect(() => {
    for (const [id, key] of shown.current) {
      const run = runs?.find((each) => each.id === id);
      if (run?.running && id !== open) continue;
      shown.current.delete(id);
      toast.dismiss(key);
      if (!run || id === open) continue;
      const title = run.drawing ? t.ready(run.drawing) : t.notMade(run.name);
      toast[toneOf(run)](title, {
        description: outcomeText(run),
        duration: 15_000,
        action: show(id),
      });
    }
    for (const { id, name, running } of runs ?? []) {
      if (!running || id === open || shown.current.has(id)) continue;
      shown.current.set(id, toast(t.reading(name), { duration: Infinity, action: show(id) }));
    }
  }, [runs, open]);
}

const show = (id: string) => ({ label: t.show, onClick: () => showDialog(<RunDialog id={id} />) });
