/** Writes hand edits back into the source, after showing what will be kept and what cannot be. */

import { useQuery } from "@tanstack/react-query";
import { Check, MoveRight, X } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { failedWith, tool } from "../api/client.ts";
import { refresh } from "../api/queries.ts";
import { navigate, route } from "../app/route.tsx";
import { waitUntilSent } from "../room/rooms.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { t } from "./messages.ts";
import "./hand-edits.css";

export function KeepDialog({ drawing }: { drawing: string }) {
  const query = useQuery({
    queryKey: ["keep-in-source", drawing],
    queryFn: async () => {
      await waitUntilSent();
      return tool("keep_in_source", { drawing, dry_run: true });
    },
    gcTime: 0,
  });
  const { unexpressed = [], needs_conversion: convert = false, revision } = query.data ?? {};
  // Agreement is to one revision. If someone draws on meanwhile, it is asked for again.
  const [agreedTo, setAgreedTo] = useState<string>();
  const drop = unexpressed.length > 0;
  const isAgreed = !drop || agreedTo === revision;

  const keep = async () => {
    const values = { drawing, expected_revision: revision, convert, drop_unexpressed: drop };
    const done = await tool("keep_in_source", values, { confirmed: drop }).catch(async (error) => {
      if (!failedWith(error, "revision_conflict")) throw error;
      await query.refetch();
      throw new Error(t.changedMeanwhile);
    });
    toast.success(t.kept);
    if (route.value.place.drawing !== done.drawing) navigate({ drawing: done.drawing });
    await refresh("drawing");
  };

  return (
    <FormDialog
      title={t.keepTitle}
      description={t.keepText}
      action={convert ? t.convertAndKeep : t.keepAction}
      disabled={!query.data || !isAgreed}
      onSubmit={keep}
    >
      <Loaded query={query}>
        {({ kept, side_effects: sideEffects, source }) => (
          <>
            {convert && <Notice tone="info">{t.conversion}</Notice>}
            {!kept.length && !drop && <p>{t.nothingToKeep}</p>}
            <Edits title={t.willKeep} edits={kept} tone="success" />
            <Edits title={t.alsoChanges} edits={sideEffects} tone="info" />
            <Edits title={t.cannotKeep} edits={unexpressed} tone="error" />
            {drop && (
              <label className="option row">
                <input
                  type="checkbox"
                  checked={isAgreed}
                  onChange={(event) => setAgreedTo(event.target.checked ? revision : undefined)}
                />
                {t.drop}
              </label>
            )}
            <details className="call">
              <summary className="small muted">{t.newSource}</summary>
              <pre>{source}</pre>
            </details>
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}

const ICONS = { success: Check, info: MoveRight, error: X };

interface EditsProps {
  title: string;
  edits: string[];
  tone: keyof typeof ICONS;
}

function Edits({ title, edits, tone }: EditsProps) {
  if (!edits.length) return null;
  const Icon = ICONS[tone];
  return (
    <section className="edits" data-tone={tone}>
      <h3 className="small">{title}</h3>
      <ul aria-label={title}>
        {edits.map((edit, at) => (
          <li key={at}>
            <Icon />
            {edit}
          </li>
        ))}
      </ul>
    </section>
  );
}
