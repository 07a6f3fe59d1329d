import { Camera, Code, FileInput, LayoutTemplate, PenTool, Plus, Workflow } from "lucide-react";
import { useState } from "react";
import { tool } from "../api/client.ts";
import { useLibrary } from "../api/queries.ts";
import type { Format } from "../api/types.ts";
import { common } from "../app/i18n.ts";
import { useShortcut } from "../app/keyboard.ts";
import { go, usePlace } from "../app/route.tsx";
import { t as photo } from "../photo/messages.ts";
import { PhotoDialog } from "../photo/PhotoDialog.tsx";
import { Button } from "../ui/controls.tsx";
import { PromptDialog, showDialog } from "../ui/dialog.tsx";
import { Menu, MenuItem, MenuSeparator } from "../ui/menu.tsx";
import { freeName, pathFor, SUFFIXES } from "./entries.ts";
import { ImportDialog } from "./ImportDialog.tsx";
import { formats, t } from "./messages.ts";

export const FORMAT_ICONS = { excalidraw: PenTool, diagram: Workflow, mermaid: Code };

export function NewMenu() {
  const [open, setOpen] = useState(false);
  const hints = { excalidraw: t.drawingHint, diagram: t.diagramHint, mermaid: t.mermaidHint };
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
      {(Object.keys(hints) as Format[]).map((format) => (
        <MenuItem
          key={format}
          icon={FORMAT_ICONS[format]}
          hint={hints[format]}
          onSelect={() => showDialog(<NewDialog format={format} />)}
        >
          {formats[format]}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={LayoutTemplate} onSelect={() => go({ page: "templates" })}>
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
  const { folder } = usePlace();
  const entries = useLibrary().data?.drawings ?? [];
  const titles = { excalidraw: t.newDrawing, diagram: t.newDiagram, mermaid: t.newMermaid };
  const create = async (name: string) => {
    const { drawing } = await tool("create_drawing", { drawing: pathFor(name, format) });
    go({ drawing });
  };
  return (
    <PromptDialog
      title={titles[format]}
      label={t.fileName}
      hint={t.fileHint(SUFFIXES[format])}
      initial={freeName(folder ? `${folder}/untitled` : "untitled", entries)}
      action={common.create}
      onSubmit={create}
    />
  );
}
