/** The side panel that lists a drawing's versions and saves a new one. */

import { useInfiniteQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { useState } from "react";
import { tool } from "../api/client.ts";
import { useAction, useThumbnail } from "../api/queries.ts";
import type { Version } from "../api/types.ts";
import { common } from "../app/i18n.ts";
import { useEditor } from "../editor/context.ts";
import type { Panel } from "../editor/panel.ts";
import { waitUntilSent } from "../room/rooms.ts";
import { Badge, Button, Input, submitting, Time } from "../ui/controls.tsx";
import { showDialog } from "../ui/dialog.tsx";
import { Empty, Loaded, Picture } from "../ui/states.tsx";
import { t } from "./messages.ts";
import { VersionDialog } from "./VersionDialog.tsx";
import { titleOf } from "./version.ts";
import "./history.css";

export const historyPanel: Panel = {
  id: "history",
  icon: History,
  title: () => t.history,
  Content,
};

function Content() {
  const { drawing, readOnly } = useEditor();
  const query = useInfiniteQuery({
    queryKey: ["versions", drawing.id],
    queryFn: ({ pageParam: offset }) =>
      tool("list_versions", {
        drawing: drawing.id,
        offset,
      }),
    initialPageParam: 0,
    getNextPageParam: ({ versions, total }, _pages, offset) =>
      offset + versions.length < total ? offset + versions.length : null,
    select: ({ pages }) => pages.flatMap(({ versions }) => versions),
  });
  return (
    <div className="panel-body stack">
      {!readOnly && <Checkpoint />}
      <Loaded query={query}>
        {(versions) =>
          versions.length ? (
            <ol className="versions" aria-label={t.versions}>
              {versions.map((version) => (
                <Row key={version.number} version={version} versions={versions} />
              ))}
            </ol>
          ) : (
            <Empty icon={History} title={t.empty} text={!readOnly && t.emptyText} />
          )
        }
      </Loaded>
      {query.hasNextPage && (
        <Button busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
          {common.earlier}
        </Button>
      )}
    </div>
  );
}

function Checkpoint() {
  const { drawing } = useEditor();
  const [name, setName] = useState("");
  const save = useAction(async () => {
    await waitUntilSent();
    await tool("save_version", { drawing: drawing.id, name: name.trim() });
    setName("");
  });
  return (
    <form className="row" onSubmit={submitting(() => save.mutate())}>
      <Input label={t.checkpointName} maxLength={200} value={name} onChange={setName} />
      <Button type="submit" busy={save.isPending}>
        {t.save}
      </Button>
    </form>
  );
}

function Row({ version, versions }: { version: Version; versions: Version[] }) {
  const { drawing, readOnly } = useEditor();
  const { number, author, at, revision } = version;
  const dialog = (
    <VersionDialog drawing={drawing} version={version} versions={versions} readOnly={readOnly} />
  );
  return (
    <li>
      <button type="button" className="row" onClick={() => showDialog(dialog)}>
        <Picture
          className="framed stamp"
          src={useThumbnail(drawing.id, { version: number, revision })}
        />
        <div className="grow">
          <strong>{titleOf(version)}</strong>
          <div className="small muted">
            {author.name} · <Time at={at} />
          </div>
          <div className="row small muted">
            {t.version(number)}
            {revision === drawing.revision && <Badge tone="accent">{t.current}</Badge>}
            {author.kind === "agent" && <Badge>{common.agent}</Badge>}
          </div>
        </div>
      </button>
    </li>
  );
}
