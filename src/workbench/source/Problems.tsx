import { CircleCheck } from "lucide-react";
import type { Diagnostic } from "../api/types.ts";
import { Badge } from "../ui/controls.tsx";
import { TONE_ICONS } from "../ui/states.tsx";
import { t } from "./messages.ts";

const SEVERITIES = ["error", "warning", "info"] as const;
const MOST_SHOWN = 100;

export const textOf = ({ message, hint }: Diagnostic) => (hint ? `${message}; ${hint}` : message);

export function ProblemCounts({ diagnostics }: { diagnostics: Diagnostic[] }) {
  if (!diagnostics.length) {
    return (
      <Badge tone="success" icon={CircleCheck}>
        {t.noProblems}
      </Badge>
    );
  }
  const words = { error: t.errors, warning: t.warnings, info: t.notes };
  return SEVERITIES.map((severity) => {
    const count = diagnostics.filter((found) => found.severity === severity).length;
    return (
      count > 0 && (
        <Badge key={severity} tone={severity}>
          {words[severity](count)}
        </Badge>
      )
    );
  });
}

interface ProblemsProps {
  diagnostics: Diagnostic[];
  withLines?: boolean;
  onPick(diagnostic: Diagnostic): void;
}

export function Problems({ diagnostics, withLines, onPick }: ProblemsProps) {
  const distinct = new Map(diagnostics.map((found) => [JSON.stringify(found), found]));
  const rank = ({ severity }: Diagnostic) => SEVERITIES.indexOf(severity);
  const sorted = [...distinct].sort(([, a], [, b]) => rank(a) - rank(b));
  if (!sorted.length) return null;
  return (
    <ul className="problems" aria-label={t.problems}>
      {sorted.slice(0, MOST_SHOWN).map(([key, found]) => {
        const Icon = TONE_ICONS[found.severity];
        return (
          <li key={key}>
            <button
              type="button"
              data-tone={found.severity}
              title={found.code}
              onClick={() => onPick(found)}
            >
              <Icon />
              <span className="grow">{textOf(found)}</span>
              {withLines && <span className="muted">{t.line(found.line)}</span>}
            </button>
          </li>
        );
      })}
      {sorted.length > MOST_SHOWN && (
        <li className="muted">{t.andMore(sorted.length - MOST_SHOWN)}</li>
      )}
    </ul>
  );
}
