/** Lists the changes between two versions. */

import type { Change, Difference } from "../api/types.ts";
import { lookUp } from "../app/i18n.ts";
import { t as source } from "../source/messages.ts";
import { Badge, type Tone } from "../ui/controls.tsx";
import { kinds, t } from "./messages.ts";

const TONES: Record<string, Tone> = {
  added: "success",
  removed: "error",
  moved: "info",
  resized: "info",
};

export function Changes({ difference }: { difference: Difference }) {
  const { changes, more_changes, source_diff } = difference;
  const incidental = changes.filter((change) => change.incidental);
  return (
    <>
      {!changes.length && <p className="muted">{t.noChanges}</p>}
      <ChangeList changes={changes.filter((change) => !change.incidental)} />
      {more_changes && <p className="muted">{source.andMore(more_changes)}</p>}
      {incidental.length > 0 && (
        <details className="call">
          <summary className="small muted">{t.incidental(incidental.length)}</summary>
          <ChangeList changes={incidental} />
        </details>
      )}
      {source_diff && (
        <details className="call" open>
          <summary className="small muted">{t.source}</summary>
          <pre>
            {[...source_diff.matchAll(/^(?!---|\+\+\+|@@).+\n?/gm)].map(({ 0: line, index }) => (
              <span key={index} data-sign={line[0]}>
                {line}
              </span>
            ))}
          </pre>
        </details>
      )}
    </>
  );
}

function ChangeList({ changes }: { changes: Change[] }) {
  if (!changes.length) return null;
  return (
    <ul className="changes" aria-label={t.changes}>
      {changes.map(({ kind, id, label, old_label }) => (
        <li key={`${kind} ${id}`}>
          <Badge tone={TONES[kind] ?? "warning"}>{lookUp(kinds, kind)}</Badge>
          <span>
            {old_label && <span className="muted">{old_label} → </span>}
            {label || id}
          </span>
        </li>
      ))}
    </ul>
  );
}
