/** The dialog that imports a file or pasted text as a drawing. */

import { File as FileIcon, Upload, X } from "lucide-react";
import { useRef, useState } from "react";
import { toast } from "sonner";
import { failedWith, tool } from "../api/client.ts";
import { useLibrary } from "../api/queries.ts";
import type { Entry } from "../api/types.ts";
import { dataUrl } from "../app/files.tsx";
import { navigate, route } from "../app/route.tsx";
import { PhotoDialog } from "../photo/PhotoDialog.tsx";
import { isPhoto } from "../photo/pictures.ts";
import { waitUntilSent } from "../room/rooms.ts";
import { textOf } from "../source/Problems.tsx";
import { Button, Field, IconButton, Input, Segmented } from "../ui/controls.tsx";
import { FormDialog, showDialog } from "../ui/dialog.tsx";
import { freeName, pathFor, withoutSuffix } from "./entries.ts";
import { suffixOf } from "./languages.ts";
import { t } from "./messages.ts";

const MOST_BYTES = 50_000_000;
const EXAMPLE = "flowchart LR\n  idea --> draft --> done";

/** `into` is the drawing that the import may replace. */
export function ImportDialog({ into, file: dropped }: { into?: Entry; file?: File }) {
  const entries = useLibrary().data?.drawings ?? [];
  const picker = useRef<HTMLInputElement>(null);
  const [file, setFile] = useState(dropped);
  const [text, setText] = useState("");
  const [typedName, setName] = useState<string>();
  const [destination, setDestination] = useState<"new" | "replace">("new");
  const name = typedName ?? freeName(withoutSuffix(file?.name ?? "imported"), entries);
  const replaced = destination === "replace" ? into : undefined;

  const choose = async (chosen?: File) =>
    chosen && (await isPhoto(chosen)) ? showDialog(<PhotoDialog file={chosen} />) : setFile(chosen);

  const submit = async () => {
    const content = file ? await read(file) : text;
    const drawing = replaced?.id ?? pathFor(name.trim(), "excalidraw");
    const askToReplace = () =>
      showDialog(
        <FormDialog
          title={t.replaceTitle(drawing)}
          description={t.replaceText}
          action={t.replace}
          danger
          onSubmit={() => importDrawing(drawing, content, true)}
        />,
      );
    if (replaced) return askToReplace();
    await importDrawing(drawing, content, false).catch((error) => {
      if (!failedWith(error, "already_exists")) throw error;
      askToReplace();
    });
  };

  return (
    <FormDialog
      title={t.importTitle}
      description={t.importText}
      action={t.importAction}
      disabled={!(file || text.trim()) || !(replaced || name.trim())}
      onSubmit={submit}
    >
      {file ? (
        <div className="chosen-file row">
          <FileIcon />
          <span className="grow truncate">{file.name}</span>
          <IconButton icon={X} label={t.removeFile} onClick={() => setFile(undefined)} />
        </div>
      ) : (
        <>
          <Button icon={Upload} onClick={() => picker.current?.click()}>
            {t.chooseFile}
          </Button>
          <Field label={t.orPaste}>
            <textarea
              className="input code"
              rows={6}
              spellCheck={false}
              placeholder={EXAMPLE}
              value={text}
              onChange={(event) => setText(event.target.value)}
            />
          </Field>
          <input
            ref={picker}
            type="file"
            hidden
            onChange={(event) => choose(event.target.files?.[0])}
          />
        </>
      )}
      {into?.format === "excalidraw" && (
        <Segmented
          label={t.destination}
          value={destination}
          options={{ new: t.asNew, replace: t.replacing }}
          onChange={setDestination}
        />
      )}
      {!replaced && (
        <Field label={t.fileName} hint={t.fileHint(suffixOf("excalidraw"))}>
          <Input spellCheck={false} value={name} onChange={setName} />
        </Field>
      )}
    </FormDialog>
  );
}

function read(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error(t.tooLarge);
  return file.type === "image/png" ? dataUrl(file) : file.text();
}

async function importDrawing(id: string, content: string, replace: boolean) {
  await waitUntilSent();
  const values = { drawing: id, content, replace };
  const { drawing, elements, diagnostics } = await tool("import_drawing", values, {
    confirmed: replace,
  });
  const lost = diagnostics
    .filter(({ severity }) => severity !== "info")
    .slice(0, 3)
    .map(textOf);
  toast[lost.length ? "warning" : "success"](t.imported(elements), {
    description: lost.join("\n"),
  });
  if (route.value.place.drawing !== drawing) navigate({ drawing });
}
