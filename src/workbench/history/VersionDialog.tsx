import { toast } from "sonner";
import { tool } from "../api/client.ts";
import { useThumbnail } from "../api/queries.ts";
import type { Drawing } from "../api/types.ts";
import { settle } from "../room/rooms.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Picture } from "../ui/states.tsx";
import { t } from "./messages.ts";
import { titleOf, type Version } from "./version.ts";

interface VersionDialogProps {
  drawing: Drawing;
  version: Version;
  versions: Version[];
  readOnly: boolean;
}

export function VersionDialog({ drawing, version, readOnly }: VersionDialogProps) {
  const restore = async () => {
    await settle();
    await tool(
      "restore_version",
      { drawing: drawing.id, version: version.number },
      { confirmed: true },
    );
    toast.success(t.restored(t.version(version.number)));
  };
  return (
    <FormDialog
      wide
      title={titleOf(version)}
      description={t.restoreText}
      action={t.restore}
      disabled={readOnly}
      onSubmit={restore}
    >
      <Picture
        className="framed grow"
        src={useThumbnail(drawing.id, { version: version.number })}
      />
    </FormDialog>
  );
}
