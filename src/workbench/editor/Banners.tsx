/** The banners above the editor: connection, save failures, collisions and approvals. */

import { Archive, WifiOff } from "lucide-react";
import { useState } from "react";
import { useSession } from "../api/queries.ts";
import { lookUp } from "../app/i18n.ts";
import { updateRouteParams } from "../app/route.tsx";
import { ApprovalBanners } from "../approvals/Approvals.tsx";
import { HandEditsBanner } from "../hand-edits/HandEdits.tsx";
import { setArchived } from "../library/actions.tsx";
import { t as library } from "../library/messages.ts";
import type { RoomState } from "../room/room.ts";
import { reconnectRooms } from "../room/rooms.ts";
import { Button } from "../ui/controls.tsx";
import { Notice } from "../ui/states.tsx";
import { useEditor, useRoomStates } from "./context.ts";
import { t, trouble } from "./messages.ts";

export function Banners() {
  const { canEdit } = useSession();
  const { drawing } = useEditor();
  const rooms = useRoomStates();
  const failing = rooms.find(({ status }) => status && status.state in trouble)?.status;
  const collision = rooms.find(({ status }) => status?.collision)?.status?.collision;
  return (
    <div className="banners">
      {rooms.some((room) => room.offline) && (
        <Notice
          tone="warning"
          icon={WifiOff}
          actions={
            <Button compact onClick={reconnectRooms}>
              {t.reconnect}
            </Button>
          }
        >
          {offlineMessage(rooms)}
        </Notice>
      )}
      {failing && (
        <Notice tone="error">
          <strong>{lookUp(trouble, failing.state)}</strong>
          <div className="small muted">{failing.message}</div>
        </Notice>
      )}
      {collision && <Collision key={collision.at} at={collision.at} />}
      <ApprovalBanners drawing={drawing.id} />
      <HandEditsBanner />
      {drawing.status === "archived" && (
        <Notice
          tone="neutral"
          icon={Archive}
          actions={
            canEdit && (
              <Button compact onClick={() => setArchived(drawing, false)}>
                {library.unarchive}
              </Button>
            )
          }
        >
          {t.archived}
        </Notice>
      )}
    </div>
  );
}

function offlineMessage(rooms: RoomState[]) {
  if (rooms.some((room) => room.dirty && room.backupFailed)) return t.offlineUnstored;
  return rooms.some((room) => room.dirty) ? t.offlineDirty : t.offlineClean;
}

function Collision({ at }: { at: number }) {
  const key = `linework.collision.${at}`;
  const [seen, setSeen] = useState(key in localStorage);
  const dismiss = () => {
    localStorage.setItem(key, "seen");
    setSeen(true);
  };
  if (seen) return null;
  const actions = (
    <>
      <Button compact onClick={() => updateRouteParams({ panel: "history" })}>
        {t.showVersions}
      </Button>
      <Button compact look="quiet" onClick={dismiss}>
        {t.dismiss}
      </Button>
    </>
  );
  return (
    <Notice tone="warning" actions={actions}>
      {t.collision}
    </Notice>
  );
}
