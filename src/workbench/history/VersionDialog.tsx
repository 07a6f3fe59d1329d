/** Compares a version with another, and offers to restore it. */

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { toast } from "sonner";
import { tool, withQuery } from "../api/client.ts";
import type { Drawing, Version } from "../api/types.ts";
import { ago } from "../app/i18n.ts";
import { appearance } from "../app/preferences.ts";
import { useStore } from "../app/store.ts";
import { waitUntilSent } from "../room/rooms.ts";
import { Field, Select } from "../ui/controls.tsx";
import { Dialog, FormDialog } from "../ui/dialog.tsx";
import { Loaded, Picture } from "../ui/states.tsx";
import { Changes } from "./Changes.tsx";
import { t } from "./messages.ts";
import { titleOf } from "./version.ts";

const NOW = "now";

interface VersionDialogProps {
  drawing: Drawing;
  version: Version;
  versions: Version[];
  readOnly: boolean;
}

export function VersionDialog({ readOnly, ...props }: VersionDialogProps) {
  const { drawing, version } = props;
  const heading = {
    wide: true,
    title: titleOf(version),
    description: `${t.version(version.number)} · ${version.author.name} · ${ago(version.at)}`,
  };
  const restore = async () => {
    await waitUntilSent();
    await tool(
      "restore_version",
      { drawing: drawing.id, version: version.number },
      { confirmed: true },
    );
    toast.success(t.restored(version.number));
  };
  if (readOnly) {
    return (
      <Dialog {...heading}>
        <Comparison {...props} />
      </Dialog>
    );
  }
  return (
    <FormDialog {...heading} action={t.restore} footnote={t.restoreText} onSubmit={restore}>
      <Comparison {...props} />
    </FormDialog>
  );
}

function Comparison({ drawing, version, versions }: Omit<VersionDialogProps, "readOnly">) {
  const { dark } = useStore(appearance);
  const [other, setOther] = useState(NOW);
  const others = versions.filter(({ number }) => number !== version.number);
  // With a prefix, since an object would put keys that are numbers in rising order.
  const choices = others.map((each) => [
    `v${each.number}`,
    `${t.version(each.number)} · ${titleOf(each)}`,
  ]);
  const [old, newer] =
    other === NOW
      ? [version.number]
      : [version.number, Number(other.slice(1))].sort((a, b) => a - b);
  const query = useQuery({
    queryKey: ["diff", drawing.id, old, newer],
    queryFn: () => tool("diff_versions", { drawing: drawing.id, old, new: newer }),
    gcTime: 0,
  });
  const { id, revision } = drawing;
  return (
    <div className="split-view comparison">
      <div className="stack">
        <Field label={t.compareWith}>
          <Select
            value={other}
            options={{ [NOW]: t.now, ...Object.fromEntries(choices) }}
            onChange={setOther}
          />
        </Field>
        <Loaded query={query}>{(difference) => <Changes difference={difference} />}</Loaded>
      </div>
      <Picture
        className="framed"
        alt={t.visualDiff}
        src={withQuery("/api/diff", { id, old, new: newer, dark, revision })}
      />
    </div>
  );
}
