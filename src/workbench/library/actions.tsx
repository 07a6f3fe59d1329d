/** A drawing's action menu (export, rename, archive, delete), for its card and the editor. */

import {
  Archive,
  ArchiveRestore,
  Braces,
  ClipboardCopy,
  FileInput,
  FileText,
  Globe,
  Image,
  Pencil,
  Spline,
  Trash2,
} from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { get, request, tool, withQuery } from "../api/client.ts";
import { showError, useSession } from "../api/queries.ts";
import type { Entry } from "../api/types.ts";
import { copy, download } from "../app/files.tsx";
import { common } from "../app/i18n.ts";
import { followRename, navigate, route } from "../app/route.tsx";
import { waitUntilSent } from "../room/rooms.ts";
import { FormDialog, PromptDialog, showDialog } from "../ui/dialog.tsx";
import { MenuItem, MenuSeparator, MenuSwitch } from "../ui/menu.tsx";
import { Notice } from "../ui/states.tsx";
import { nameOf, withoutSuffix } from "./entries.ts";
import { ImportDialog } from "./ImportDialog.tsx";
import { isEditable } from "./languages.ts";
import { t } from "./messages.ts";

export function EntryActions({ entry }: { entry: Entry }) {
  const { canEdit } = useSession();
  const archived = entry.status === "archived";
  return (
    <>
      <MenuItem icon={ClipboardCopy} onSelect={() => copyMarkdown(entry).catch(showError)}>
        {t.copyMarkdown}
      </MenuItem>
      {!entry.fence && (
        <MenuItem icon={FileText} onSelect={() => showDialog(<CopyForPageDialog entry={entry} />)}>
          {t.copyFor}
        </MenuItem>
      )}
      {canEdit && (
        <>
          <MenuSeparator />
          <MenuItem
            icon={Pencil}
            disabled={archived || !isEditable(entry.format)}
            onSelect={() => showDialog(<RenameDialog entry={entry} />)}
          >
            {t.rename}
          </MenuItem>
          {entry.format === "excalidraw" && (
            <MenuItem
              icon={FileInput}
              disabled={archived}
              onSelect={() => showDialog(<ImportDialog into={entry} />)}
            >
              {t.import}
            </MenuItem>
          )}
          <MenuItem
            icon={archived ? ArchiveRestore : Archive}
            onSelect={() => setArchived(entry, !archived)}
          >
            {archived ? t.unarchive : t.archive}
          </MenuItem>
          <MenuSeparator />
          <MenuItem
            icon={Trash2}
            danger
            disabled={!isEditable(entry.format)}
            onSelect={() => showDialog(<DeleteDialog entry={entry} />)}
          >
            {t.delete}
          </MenuItem>
        </>
      )}
    </>
  );
}

export function ExportItems({ entry }: { entry: Entry }) {
  const [dark, setDark] = useState(false);
  const save = async (format: string, scale?: number) => {
    await waitUntilSent();
    const response = await request(withQuery("/api/export", { id: entry.id, format, scale, dark }));
    const stem = withoutSuffix(entry.id.replace(/\.md#/i, "-")).split("/").at(-1);
    download(`${stem}.${format}`, await response.blob());
  };
  const saving = (format: string, scale?: number) => () => save(format, scale).catch(showError);
  return (
    <>
      <MenuItem icon={Spline} hint={t.exportSvg} onSelect={saving("svg")}>
        SVG
      </MenuItem>
      <MenuItem icon={Image} hint={t.exportPng} onSelect={saving("png", 2)}>
        PNG
      </MenuItem>
      <MenuItem icon={Braces} hint={t.exportSceneHint} onSelect={saving("excalidraw")}>
        {t.exportScene}
      </MenuItem>
      <MenuItem icon={Globe} hint={t.exportHtmlHint} onSelect={saving("html")}>
        {t.exportHtml}
      </MenuItem>
      <MenuSeparator />
      <MenuSwitch label={t.darkColours} checked={dark} onChange={setDark} />
    </>
  );
}

async function copyMarkdown({ id, fence }: Entry, page?: string) {
  // A fence is copied with its text.
  if (fence) await waitUntilSent();
  const { markdown } = await get("/api/drawing", { id, page });
  await copy(markdown, t.markdownCopied, fence ? undefined : markdown);
}

function CopyForPageDialog({ entry }: { entry: Entry }) {
  return (
    <PromptDialog
      title={t.copyMarkdown}
      label={t.page}
      hint={t.pageHint}
      initial={entry.pages[0]}
      action={common.copy}
      onSubmit={(page) => copyMarkdown(entry, page)}
    />
  );
}

function RenameDialog({ entry }: { entry: Entry }) {
  const stem = withoutSuffix(entry.path);
  const suffix = entry.path.slice(stem.length);
  const rename = async (name: string) => {
    const to = entry.fence ? name : withoutSuffix(name) + suffix;
    if (to === entry.id) return;
    await waitUntilSent();
    const done = await tool("rename_drawing", {
      drawing: entry.id,
      to,
    });
    followRename(entry.id, done.drawing);
    toast.success(t.renamed(entry.fence ? 0 : done.pages.length));
  };
  return (
    <PromptDialog
      title={t.renameTitle(nameOf(entry))}
      description={entry.fence ? undefined : t.renameHint}
      label={entry.fence ? t.fenceId : t.fileName}
      hint={!entry.fence && t.fileHint(suffix)}
      initial={entry.fence ? entry.id.slice(entry.path.length + 1) : stem}
      action={t.renameAction}
      onSubmit={rename}
    />
  );
}

export async function setArchived(entry: Entry, archived: boolean) {
  try {
    await waitUntilSent();
    const status = archived ? "archived" : "draft";
    const { drawing: id } = await tool("set_status", { drawing: entry.id, status });
    const undo = { label: common.undo, onClick: () => setArchived({ ...entry, id }, false) };
    if (archived) toast(t.wasArchived(nameOf(entry)), { action: undo });
  } catch (error) {
    showError(error as Error);
  }
}

function DeleteDialog({ entry }: { entry: Entry }) {
  const remove = async () => {
    await waitUntilSent();
    const { drawing, kept_version } = await tool(
      "delete_drawing",
      { drawing: entry.id },
      { confirmed: true },
    );
    if (route.value.place.drawing) navigate({});
    const undo = {
      label: common.undo,
      onClick: () => undelete(drawing, kept_version).catch(showError),
    };
    toast(t.deleted(nameOf(entry)), { action: undo, duration: 10_000 });
  };
  return (
    <FormDialog
      title={t.deleteTitle(nameOf(entry))}
      description={entry.fence ? t.deleteFence : t.deleteFile}
      action={t.deleteAction}
      danger
      onSubmit={remove}
    >
      {!entry.fence && entry.pages.length > 0 && (
        <Notice tone="warning">
          {t.deleteBreaks} <strong>{entry.pages.join(", ")}</strong>
        </Notice>
      )}
      {entry.shared && <Notice tone="warning">{t.deleteEndsShare}</Notice>}
    </FormDialog>
  );
}

export async function undelete(id: string, version: number) {
  const { drawing } = await tool("restore_version", { drawing: id, version }, { confirmed: true });
  toast.success(t.restored(drawing), {
    action: { label: t.open, onClick: () => navigate({ drawing }) },
  });
}
