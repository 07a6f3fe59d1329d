/** The dialog that starts the import of a photo. */

import { Camera, ImageUp } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import { NoModel, Snippet } from "../agents/NoModel.tsx";
import { request, withQuery } from "../api/client.ts";
import { refresh, useLibrary } from "../api/queries.ts";
import type { PhotoImport } from "../api/types.ts";
import { useRouteParams } from "../app/route.tsx";
import { freeName } from "../library/entries.ts";
import { suffixOf } from "../library/languages.ts";
import { t as library } from "../library/messages.ts";
import { Field, IconButton, Input, Segmented } from "../ui/controls.tsx";
import { Dialog, FormDialog, showDialog } from "../ui/dialog.tsx";
import { Loaded, Picture } from "../ui/states.tsx";
import { t } from "./messages.ts";
import { RunDialog } from "./RunDialog.tsx";
import { usePhotos } from "./runs.ts";
import "./photo.css";

/** A picture dropped on a canvas stays an image; this offers to convert it to a drawing. */
export function offerPhotoImport(file: File) {
  const onClick = () => showDialog(<PhotoDialog file={file} />);
  toast(t.offer, { icon: <Camera />, duration: 10_000, action: { label: t.offerAction, onClick } });
}

export function PhotoDialog({ file }: { file?: File }) {
  const photos = usePhotos();
  if (photos.data?.model) return <PhotoForm dropped={file} model={photos.data.model} />;
  return (
    <Dialog title={t.title} description={photos.data && t.noModel}>
      <Loaded query={photos}>
        {({ problem }) => (
          <>
            <Snippet title={t.withAgent} text="linework mcp" />
            <p className="small muted">{t.agentSteps}</p>
            {problem && <NoModel problem={problem} />}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

function PhotoForm({ dropped, model }: { dropped?: File; model: string }) {
  const entries = useLibrary().data?.drawings ?? [];
  const { folder } = useRouteParams();
  const picker = useRef<HTMLInputElement>(null);
  const [file, setFile] = useState(dropped);
  const [typedName, setName] = useState<string>();
  const [form, setForm] = useState<"drawing" | "diagram">("drawing");
  const stem = file?.name.replace(/\.\w+$/, "") ?? "whiteboard";
  const name = typedName ?? freeName(folder ? `${folder}/${stem}` : stem, entries);
  const preview = useObjectAddress(file);
  const choose = () => picker.current?.click();

  const start = async () => {
    const path = withQuery("/api/photos", { drawing: name.trim(), form });
    const { run }: { run: PhotoImport } = await (
      await request(path, { method: "POST", body: file })
    ).json();
    await refresh("photos");
    showDialog(<RunDialog id={run.id} />);
  };

  return (
    <FormDialog
      title={t.title}
      description={t.text}
      action={t.start}
      disabled={!(file && name.trim())}
      onSubmit={start}
    >
      {file ? (
        <div className="chosen-photo">
          <Picture className="framed" src={preview} alt={file.name} />
          <IconButton look="plain" icon={ImageUp} label={t.chooseAnother} onClick={choose} />
        </div>
      ) : (
        <button type="button" className="chosen-photo none" onClick={choose}>
          <Camera />
          {t.choose}
        </button>
      )}
      <input
        ref={picker}
        type="file"
        accept="image/*"
        hidden
        onChange={(event) => setFile(event.target.files?.[0] ?? file)}
      />
      <Segmented
        label={t.form}
        value={form}
        options={{ drawing: t.asDrawing, diagram: t.asDiagram }}
        onChange={setForm}
      />
      <Field
        label={library.fileName}
        hint={library.fileHint(suffixOf(form === "drawing" ? "excalidraw" : "diagram"))}
      >
        <Input spellCheck={false} value={name} onChange={setName} />
      </Field>
      <p className="small muted">{t.sentTo(model)}</p>
    </FormDialog>
  );
}

function useObjectAddress(file?: File) {
  const [made, setMade] = useState<string>();
  useEffect(() => {
    if (!file) return;
    const url = URL.createObjectURL(file);
    setMade(url);
    return () => URL.revokeObjectURL(url);
  }, [file]);
  return made;
}
