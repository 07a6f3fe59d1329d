import { Copy } from "lucide-react";
import type { Problem } from "../api/types.ts";
import { copy } from "../app/files.tsx";
import { common } from "../app/i18n.ts";
import { IconButton } from "../ui/controls.tsx";
import { Notice } from "../ui/states.tsx";
import { t } from "./messages.ts";

const HOSTED = "export OPENAI_API_KEY=...\nexport LINEWORK_MODEL=openai:NAME\nlinework edit";
const LOCAL =
  "export LINEWORK_MODEL=NAME\nexport LINEWORK_MODEL_URL=\\\nhttp://localhost:11434/v1\nlinework edit";

/** How to give the server a model, for whatever needs one. */
export function NoModel({ problem }: { problem: Problem }) {
  return (
    <div className="stack">
      {problem.code === "bad_model" && <Notice tone="error">{problem.message}</Notice>}
      {problem.code === "no_extra" ? (
        <Snippet title={t.installExtra} text={'pip install "linework[agents]"'} />
      ) : (
        <>
          <Snippet title={t.hosted} text={HOSTED} />
          <Snippet title={t.local} text={LOCAL} />
        </>
      )}
      <p className="small muted">{t.keysStay}</p>
    </div>
  );
}

export function Snippet({ title, text }: { title: string; text: string }) {
  return (
    <section className="snippet">
      <div className="row">
        <h3 className="grow">{title}</h3>
        <IconButton compact icon={Copy} label={common.copy} onClick={() => copy(text)} />
      </div>
      <pre>{text}</pre>
    </section>
  );
}
