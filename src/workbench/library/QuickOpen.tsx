/** The dialog that finds a drawing by name or label and opens it. */

import { type KeyboardEvent, useId, useState } from "react";
import { useLibrary } from "../api/queries.ts";
import type { Entry } from "../api/types.ts";
import { t as app } from "../app/messages.ts";
import { navigate } from "../app/route.tsx";
import { closeDialog, Dialog } from "../ui/dialog.tsx";
import { locationOf, nameOf, select } from "./entries.ts";
import { formatIcon } from "./languages.ts";
import { t } from "./messages.ts";
import { useSearch } from "./search.ts";

const MOST_SHOWN = 8;

export function QuickOpen() {
  const id = useId();
  const [search, setSearch] = useState("");
  const [active, setActive] = useState(0);
  const results = useSearch(useLibrary().data?.drawings ?? [], { search });
  // Those whose name matches come first, so that a late answer does not change what Enter opens.
  const named = new Set(select(results.found, { search }));
  const found = [...new Set([...named, ...results.found])].slice(0, MOST_SHOWN);

  const open = (entry: Entry | undefined) => {
    if (!entry) return;
    closeDialog();
    navigate({ drawing: entry.id });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: 0 }[event.key];
    if (step === undefined || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (step) setActive((active + step + found.length) % found.length || 0);
    else open(found[active]);
  };

  return (
    <Dialog title={app.goTo}>
      <input
        className="input"
        role="combobox"
        aria-label={t.search}
        aria-expanded
        aria-controls={id}
        aria-activedescendant={`${id}-${active}`}
        placeholder={t.search}
        value={search}
        onChange={(event) => {
          setSearch(event.target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div id={id} role="listbox" aria-label={t.diagrams} className="quick-open">
        {found.map((entry, index) => {
          const Icon = formatIcon(entry.format);
          return (
            <button
              key={entry.id}
              id={`${id}-${index}`}
              type="button"
              role="option"
              tabIndex={-1}
              className="menu-item"
              aria-selected={index === active}
              data-highlighted={index === active || undefined}
              onPointerMove={() => setActive(index)}
              onClick={() => open(entry)}
            >
              <Icon />
              <span className="grow truncate">{nameOf(entry)}</span>
              <span className="small muted truncate">{locationOf(entry)}</span>
            </button>
          );
        })}
        {!found.length && !results.isSearching && <p className="muted">{t.noMatch}</p>}
      </div>
    </Dialog>
  );
}
