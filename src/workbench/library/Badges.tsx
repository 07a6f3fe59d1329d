/** Badges for a library entry's status and the pages that show it. */

import { Check, Clock, FileText, Link2, PenLine } from "lucide-react";
import { Popover } from "radix-ui";
import type { Entry } from "../api/types.ts";
import { Badge, Tip } from "../ui/controls.tsx";
import { marks, meanings, t } from "./messages.ts";

const STATES = {
  diverged: { tone: "accent", icon: PenLine },
  stale: { tone: "warning", icon: Clock },
} as const;

/** What is unusual about an entry; when `detailed`, also its status. */
export function EntryBadges({ entry, detailed }: { entry: Entry; detailed?: boolean }) {
  const { state, status, shared } = entry;
  return (
    <span className="badges row">
      {state && state !== "synced" && (
        <Tip text={meanings[state]}>
          <Badge {...STATES[state]}>{marks[state]}</Badge>
        </Tip>
      )}
      {status === "reviewed" && (
        <Badge tone="success" icon={Check}>
          {marks.reviewed}
        </Badge>
      )}
      {status !== "reviewed" && detailed && <Badge>{marks[status]}</Badge>}
      {shared && (
        <Badge tone="info" icon={Link2}>
          {marks.shared}
        </Badge>
      )}
    </span>
  );
}

/** How many pages show an entry, and on a click which ones. */
export function PagesUsing({ entry: { pages } }: { entry: Entry }) {
  if (!pages.length) return <span className="uses">{t.unused}</span>;
  return (
    <Popover.Root>
      <Popover.Trigger className="uses">{t.pages(pages.length)}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="menu" aria-label={t.usedBy} sideOffset={4} collisionPadding={8}>
          <div className="menu-label">{t.usedBy}</div>
          <ul className="page-list">
            {pages.map((page) => (
              <li key={page} className="row">
                <FileText />
                {page}
              </li>
            ))}
          </ul>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
