/** The menu and dialog that create a drawing. */

import { Camera, FileInput, LayoutTemplate, Plus } from "lucide-react";
import { useState } from "react";
import { tool } from "../api/client.ts";
import { useLibrary } from "../api/queries.ts";
import type { Format } from "../api/types.ts";
import { common } from "../app/i18n.ts";
import { useShortcut } from "../app/keyboard.ts";
import { navigate, useRouteParams } from "../app/route.tsx";
import { t as photo } from "../photo/messages.ts";
import { PhotoDialog } from "../photo/PhotoDialog.tsx";
import { Button } from "../ui/controls.tsx";
import { PromptDialog, showDialog } from "../ui/dialog.tsx";
import { Menu, MenuItem, MenuSeparator } from "../ui/menu.tsx";
import { freeName, pathFor } from "./entries.ts";
import { ImportDialog } from "./ImportDialog.tsx";
import {
  editableLanguages,
  formatHint,
  formatIcon,
  formatName,
  isScene,
  suffixOf,
} from "./languages.ts";
import { t } from "./messages.ts";

export function NewMenu() {
  const [open, setOpen] = useState(false);
  useShortcut("n", () => setOpen(true));
  return (
    <Menu
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button look="primary" icon={Plus}>
          {t.new}
        </Button>
      }
    >
      {editableLanguages().map(({ name: format }) => (
        <MenuItem
          key={format}
          icon={formatIcon(format)}
          hint={formatHint(format)}
          onSelect={() => showDialog(<NewDialog format={format} />)}
        >
          {formatName(format)}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={LayoutTemplate} onSelect={() => navigate({ page: "templates" })}>
        {t.fromTemplate}
      </MenuItem>
      <MenuItem icon={Camera} onSelect={() => showDialog(<PhotoDialog />)}>
        {photo.menu}
      </MenuItem>
      <MenuItem icon={FileInput} onSelect={() => showDialog(<ImportDialog />)}>
        {t.import}
      </MenuItem>
    </Menu>
  );
}

export function NewDialog({ format }: { format: Format }) {
  const { folder } = useRouteParams();
  const entries = useLibrary().data?.drawings ?? [];
  const create = async (name: string) => {
    const { drawing } = await tool("create_drawing", { drawing: pathFor(name, format) });
    navigate({ drawing });
  };
  return (
    <PromptDialog
      title={isScene(format) ? t.newDrawing : t.newDiagram(formatName(format))}
      label={t.fileName}
      hint={t.fileHint(suffixOf(format))}
      initial={freeName(folder ? `${folder}/untitled` : "untitled", entries)}
      action={common.create}
      onSubmit={create}
    />
  );
}
