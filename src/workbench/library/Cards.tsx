/** The library's cards. Only the rows in view exist, so a thousand cost no more than twenty. */

import { useVirtualizer } from "@tanstack/react-virtual";
import { Ellipsis } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef } from "react";
import { useThumbnail } from "../api/queries.ts";
import type { Entry } from "../api/types.ts";
import { useWidth } from "../app/hooks.ts";
import { Link } from "../app/route.tsx";
import { Button, Time } from "../ui/controls.tsx";
import { Menu } from "../ui/menu.tsx";
import { Picture } from "../ui/states.tsx";
import { EntryActions } from "./actions.tsx";
import { EntryBadges, PagesUsing } from "./Badges.tsx";
import { locationOf, nameOf } from "./entries.ts";
import { formatIcon, formatName } from "./languages.ts";
import { t } from "./messages.ts";

const COLUMN_WIDTH = 256;
const ROW_HEIGHTS = { grid: 264, list: 60 };

/** Where the list was when a drawing was opened from it. */
let left = { address: "", offset: 0 };

const focusCard = (index: number) =>
  document.querySelector<HTMLElement>(`[data-card="${index}"]`)?.focus();

export const focusCards = () => document.querySelector<HTMLElement>("[data-card]")?.focus();

export function Cards({ entries, view }: { entries: Entry[]; view: "grid" | "list" }) {
  const scroller = useRef<HTMLDivElement>(null);
  const width = useWidth(scroller);
  const columns = view === "list" ? 1 : Math.max(1, Math.floor((width - 24) / COLUMN_WIDTH));
  const rows = useVirtualizer({
    count: Math.ceil(entries.length / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHTS[view],
    initialOffset: left.address === location.search ? left.offset : 0,
    overscan: 2,
  });

  useEffect(() => {
    left = { address: "", offset: 0 };
  }, []);

  const move = (event: KeyboardEvent, index: number) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    if (!(event.key in steps) || event.altKey || event.metaKey) return;
    event.preventDefault();
    focusCard(index + steps[event.key as keyof typeof steps]);
  };

  return (
    <div
      ref={scroller}
      className="page-scroll"
      onClickCapture={(event) => {
        left = { address: location.search, offset: event.currentTarget.scrollTop };
      }}
    >
      <ul className={`cards ${view}`} style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().flatMap(({ index: row, start, size }) =>
          entries.slice(row * columns, (row + 1) * columns).map((entry, column) => (
            <li
              key={entry.id}
              aria-setsize={entries.length}
              aria-posinset={row * columns + column + 1}
              style={{
                top: start,
                height: size,
                left: `${(column * 100) / columns}%`,
                width: `${100 / columns}%`,
              }}
            >
              <Card entry={entry} index={row * columns + column} onKeyDown={move} />
            </li>
          )),
        )}
      </ul>
    </div>
  );
}

interface CardProps {
  entry: Entry;
  index: number;
  onKeyDown(event: KeyboardEvent, index: number): void;
}

function Card({ entry, index, onKeyDown }: CardProps) {
  const thumbnail = useThumbnail(entry.id, { revision: entry.revision });
  const Icon = formatIcon(entry.format);
  return (
    <article className="card" aria-label={nameOf(entry)}>
      <Picture src={thumbnail} />
      <div className="card-name">
        <Link
          to={{ drawing: entry.id }}
          className="card-link truncate"
          data-card={index}
          onKeyDown={(event) => onKeyDown(event, index)}
        >
          {nameOf(entry)}
        </Link>
        <div className="small muted truncate">{locationOf(entry)}</div>
      </div>
      <EntryBadges entry={entry} />
      <div className="card-facts row">
        <span className="row" title={formatName(entry.format)}>
          <Icon role="img" aria-label={formatName(entry.format)} />
          <Time at={entry.modified} />
        </span>
        <PagesUsing entry={entry} />
      </div>
      <Menu
        trigger={
          <Button
            look="quiet"
            className="icon card-menu"
            icon={Ellipsis}
            aria-label={t.actionsFor(nameOf(entry))}
          />
        }
      >
        <EntryActions entry={entry} />
      </Menu>
    </article>
  );
}
