/** The dialog that fills in a template, with a live preview. */

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { post, tool } from "../api/client.ts";
import { svgAddress, useLibrary } from "../api/queries.ts";
import type { Template } from "../api/types.ts";
import { useDebounced } from "../app/hooks.ts";
import { appearance } from "../app/preferences.ts";
import { navigate } from "../app/route.tsx";
import { useStore } from "../app/store.ts";
import { freeName, pathFor } from "../library/entries.ts";
import { suffixOf } from "../library/languages.ts";
import { t as library } from "../library/messages.ts";
import { textOf } from "../source/Problems.tsx";
import { Field, Input } from "../ui/controls.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Notice, Picture } from "../ui/states.tsx";
import { t } from "./messages.ts";
import { SchemaForm, withoutBlanks } from "./SchemaForm.tsx";
import { localised } from "./template.ts";

export function TemplateDialog({ template }: { template: Template }) {
  const { dark } = useStore(appearance);
  const entries = useLibrary().data?.drawings ?? [];
  const [name, setName] = useState(() => freeName(template.key, entries));
  const [values, setValues] = useState(localised(template.starters));
  const draft = (params: object) => ({ template: template.key, params: withoutBlanks(params) });

  const previewed = useDebounced(values, 150);
  const { data: preview, error } = useQuery({
    queryKey: ["preview", template.key, previewed, dark],
    queryFn: () => post("/api/preview", { ...draft(previewed), dark, want: ["svg"] }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const [svg, setSvg] = useState<string>();
  if (preview?.svg && preview.svg !== svg) setSvg(preview.svg);
  const problems = preview?.diagnostics.filter(({ severity }) => severity === "error").map(textOf);
  const problem = error?.message ?? problems?.join("\n");

  const create = async () => {
    const path = pathFor(name.trim(), "diagram");
    const { drawing } = await tool("create_drawing", { drawing: path, ...draft(values) });
    navigate({ drawing });
  };

  return (
    <FormDialog
      wide
      title={localised(template.title)}
      description={localised(template.description)}
      action={t.create}
      disabled={!name.trim() || preview?.ok === false}
      onSubmit={create}
    >
      <div className="split-view">
        <div className="stack template-form">
          <Field label={library.fileName} hint={library.fileHint(suffixOf("diagram"))}>
            <Input spellCheck={false} value={name} onChange={setName} />
          </Field>
          <SchemaForm
            schema={template.parameters}
            help={localised(template.help)}
            value={values}
            onChange={setValues}
          />
        </div>
        <div className="stack">
          <Picture className="framed grow" alt={t.preview} src={svgAddress(svg)} />
          {problem && <Notice tone="error">{problem}</Notice>}
        </div>
      </div>
    </FormDialog>
  );
}
