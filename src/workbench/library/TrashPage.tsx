/** The page that lists deleted drawings and restores them. */

import { Trash2, Undo2 } from "lucide-react";
import { useAction, useLibrary, useSession, useThumbnail } from "../api/queries.ts";
import type { Deleted } from "../api/types.ts";
import { Button, Time } from "../ui/controls.tsx";
import { Column, Page } from "../ui/page.tsx";
import { Empty, Loaded, Picture } from "../ui/states.tsx";
import { undelete } from "./actions.tsx";
import { t } from "./messages.ts";

export function TrashPage() {
  const query = useLibrary();
  return (
    <Page title={t.trash}>
      <Loaded query={query}>
        {({ deleted }) =>
          deleted.length ? (
            <Column intro={t.trashText}>
              <ul className="rows">
                {deleted
                  .toSorted((a, b) => b.at - a.at)
                  .map((each) => (
                    <Row key={each.id} deleted={each} />
                  ))}
              </ul>
            </Column>
          ) : (
            <Empty icon={Trash2} title={t.noTrash} text={t.trashText} />
          )
        }
      </Loaded>
    </Page>
  );
}

function Row({ deleted }: { deleted: Deleted }) {
  const { id, former_id, version, at, author } = deleted;
  const { canEdit } = useSession();
  const restore = useAction(() => undelete(id, version));
  return (
    <li className="row">
      <Picture className="framed stamp" src={useThumbnail(id, { version })} />
      <div className="grow">
        <div className="truncate">
          <strong>{former_id ?? id}</strong>
        </div>
        <div className="small muted">
          {t.deletedBy(author.name)} · <Time at={at} />
          {former_id && ` · ${t.restoredAs(id)}`}
        </div>
      </div>
      {canEdit && (
        <Button icon={Undo2} busy={restore.isPending} onClick={() => restore.mutate()}>
          {t.restore}
        </Button>
      )}
    </li>
  );
}
