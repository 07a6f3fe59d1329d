/** The library and archive pages, with their search and filters. */

import { Archive, LayoutGrid, LayoutTemplate, List, Plus, SearchX, Shapes } from "lucide-react";
import type { ReactNode } from "react";
import { useLibrary, useSession } from "../api/queries.ts";
import type { Entry } from "../api/types.ts";
import { common } from "../app/i18n.ts";
import { preferences } from "../app/preferences.ts";
import { navigate, updateRouteParams, useRouteParams } from "../app/route.tsx";
import { useStore } from "../app/store.ts";
import { Button, SearchBox, Segmented, Select } from "../ui/controls.tsx";
import { showDialog } from "../ui/dialog.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded, Loading } from "../ui/states.tsx";
import { Cards, focusCards } from "./Cards.tsx";
import { DropZone } from "./DropZone.tsx";
import { formatName, languages } from "./languages.ts";
import { filters, orders, t } from "./messages.ts";
import { NewDialog, NewMenu } from "./NewMenu.tsx";
import { useSearch } from "./search.ts";
import { ThemeFences } from "./ThemeFences.tsx";
import "./library.css";

export function LibraryPage() {
  const { canEdit } = useSession();
  const { folder } = useRouteParams();
  return (
    <EntryBrowser title={folder ?? t.diagrams} archived={false}>
      <Empty icon={Shapes} title={t.empty} text={canEdit && t.emptyText}>
        {canEdit && (
          <>
            <Button icon={LayoutTemplate} onClick={() => navigate({ page: "templates" })}>
              {t.fromTemplate}
            </Button>
            <Button
              look="primary"
              icon={Plus}
              onClick={() => showDialog(<NewDialog format="excalidraw" />)}
            >
              {t.newDrawing}
            </Button>
          </>
        )}
      </Empty>
    </EntryBrowser>
  );
}

export function ArchivePage() {
  return (
    <EntryBrowser title={t.archived} archived>
      <Empty icon={Archive} title={t.noArchive} text={t.noArchiveText} />
    </EntryBrowser>
  );
}

interface EntryBrowserProps {
  title: string;
  archived: boolean;
  /** Shown when there is nothing to search. */
  children: ReactNode;
}

function EntryBrowser({ title, archived, children }: EntryBrowserProps) {
  const { canEdit } = useSession();
  const place = useRouteParams();
  const query = useLibrary();
  const entries = query.data?.drawings.filter(({ status }) => (status === "archived") === archived);
  const { found, isSearching } = useSearch(entries ?? [], place);
  return (
    <Page title={title} count={entries && found.length} actions={canEdit && <NewMenu />}>
      <DropZone className="shelf" disabled={!canEdit}>
        {!archived && <ThemeFences />}
        <Loaded query={query}>
          {() =>
            entries?.length ? <SearchResults entries={found} isSearching={isSearching} /> : children
          }
        </Loaded>
      </DropZone>
    </Page>
  );
}

function SearchResults({ entries, isSearching }: { entries: Entry[]; isSearching: boolean }) {
  const place = useRouteParams();
  const { view } = useStore(preferences);
  const clear = () =>
    updateRouteParams({ search: undefined, format: undefined, filter: undefined });
  return (
    <>
      <div className="page-tools row wrap">
        <SearchBox
          label={t.search}
          value={place.search ?? ""}
          onChange={(search) => updateRouteParams({ search })}
          onKeyDown={(event) => {
            if (event.nativeEvent.isComposing || !["Enter", "ArrowDown"].includes(event.key))
              return;
            event.preventDefault();
            focusCards();
          }}
        />
        <Segmented
          label={t.format}
          value={place.format ?? "all"}
          options={Object.fromEntries([
            ["all", common.all],
            ...languages().map(({ name }) => [name, formatName(name)]),
          ])}
          onChange={(format) =>
            updateRouteParams({ format: format === "all" ? undefined : format })
          }
        />
        <span className="grow" />
        <Select<string>
          aria-label={t.filter}
          value={place.filter ?? "any"}
          options={filters}
          onChange={(filter) =>
            updateRouteParams({ filter: filter === "any" ? undefined : filter })
          }
        />
        <Select<string>
          aria-label={t.order}
          value={place.order ?? "recent"}
          options={orders}
          onChange={(order) => updateRouteParams({ order })}
        />
        <Segmented
          label={t.view}
          value={view}
          options={{ grid: t.grid, list: t.list }}
          icons={{ grid: LayoutGrid, list: List }}
          onChange={(view) => preferences.set({ view })}
        />
      </div>
      {entries.length ? (
        <Cards key={view + location.search} entries={entries} view={view} />
      ) : isSearching ? (
        <Loading />
      ) : (
        <Empty icon={SearchX} title={t.noMatch} text={t.noMatchText}>
          <Button onClick={clear}>{t.clear}</Button>
        </Empty>
      )}
    </>
  );
}
