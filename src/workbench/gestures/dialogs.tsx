/** The offer to convert a source that cannot hold a change, and the list of gestures. */

import type { Drawing } from "../api/types.ts";
import { MOD } from "../app/keyboard.ts";
import { formatName } from "../library/languages.ts";
import { Dialog, FormDialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/states.tsx";
import { help, t } from "./messages.ts";

interface ConvertProps {
  drawing: Drawing;
  reason: string;
  convert(): Promise<unknown>;
}

export function ConvertDialog({ drawing, reason, convert }: ConvertProps) {
  const isTemplate = drawing.format === "diagram";
  return (
    <FormDialog
      title={isTemplate ? t.templateCannotHold : t.cannotHold(formatName(drawing.format))}
      action={t.convert}
      onSubmit={convert}
    >
      <Notice tone="info">{reason}</Notice>
      <p>{t.convertText}</p>
    </FormDialog>
  );
}

export function GesturesDialog() {
  const rows = [
    [help.select, help.click, "← ↑ ↓ →"],
    [help.selectOthers, help.click, "E", "PgUp", "PgDn"],
    [help.selectSeveral, help.shiftClick, "Shift ← ↑ ↓ →"],
    [t.editLabel, help.doubleClick, "Enter"],
    [help.inspect, help.bar, "Tab"],
    [t.addNode, help.dragToSpace, "N"],
    [help.connect, help.dragToNode, "C"],
    [help.reconnect, help.dragEnd, "F", "T"],
    [help.reorder, help.dragPast, "Alt ← ↑ ↓ →"],
    [help.regroup, help.dragThere, "M"],
    [t.group, help.bar, "G"],
    [help.pin, help.altDrag, "P"],
    [t.remove, help.bar, "Delete"],
    [help.undo, "", `${MOD} Z`, `${MOD} Shift Z`],
  ];
  return (
    <Dialog title={help.title} description={help.summary}>
      <table className="gesture-list">
        <thead>
          <tr>
            <th>{help.to}</th>
            <th>{help.pointer}</th>
            <th>{help.keys}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([what, pointer, ...keys]) => (
            <tr key={what}>
              <th scope="row">{what}</th>
              <td className="muted">{pointer}</td>
              <td>
                {keys.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}
