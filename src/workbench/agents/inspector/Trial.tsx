/** One tool: its schema, and a form that calls it as an agent would. */

import { useMutation } from "@tanstack/react-query";
import { ArrowLeft, Play } from "lucide-react";
import { useState } from "react";
import { alternatives } from "../../api/schema.ts";
import type { JsonSchema, Tool } from "../../api/types.ts";
import { useEditor } from "../../editor/context.ts";
import { Badge, Button, Field, IconButton, Select, submitting } from "../../ui/controls.tsx";
import { Notice, Picture } from "../../ui/states.tsx";
import { callAsAgent, type ToolResult, takesOpenDrawing } from "../tools.ts";
import { milliseconds } from "./Calls.tsx";
import { inspectorMessages as t } from "./messages.ts";

const AGENT = { name: "Inspector", via: "inspector" };

export function Trial({ tool, back }: { tool: Tool; back(): void }) {
  const root = tool.inputSchema;
  const { readOnlyHint, consequentialHint } = tool.annotations;
  const drawing = useEditor().drawing.id;
  const fields = Object.entries(root.properties ?? {}).map(([name, schema]) => ({
    name,
    schema: alternatives(schema, root)[0] ?? {},
    required: !!root.required?.includes(name),
  }));
  const [typed, setTyped] = useState<Record<string, string>>(() => {
    const lists = fields.filter(({ schema, required }) => required && isNested(schema));
    const starts = lists.map(({ name, schema }) => [name, pretty(skeleton(schema, root))]);
    return { ...Object.fromEntries(starts), ...(takesOpenDrawing(tool) && { drawing }) };
  });
  const run = useMutation({
    meta: { showsOwnError: true },
    async mutationFn() {
      const values = fields.flatMap(({ name, schema }) => {
        const text = typed[name];
        return text ? [[name, schema.type === "string" ? text : parsed(name, text)]] : [];
      });
      const started = performance.now();
      const result = await callAsAgent(tool.name, Object.fromEntries(values), AGENT);
      return { result, time: performance.now() - started };
    },
  });
  const controls = (required: boolean) =>
    fields
      .filter((field) => field.required === required)
      .map(({ name, schema }) => (
        <Field key={name} label={name} hint={schema.description}>
          {control(name, schema, typed[name] ?? "", (text) => setTyped({ ...typed, [name]: text }))}
        </Field>
      ));

  return (
    <form className="stack trial" onSubmit={submitting(() => run.mutate())}>
      <div className="row">
        <IconButton icon={ArrowLeft} label={t.back} onClick={back} />
        <code className="grow truncate">{tool.name}</code>
        <Badge tone={readOnlyHint ? "neutral" : consequentialHint ? "warning" : "accent"}>
          {readOnlyHint ? t.reads : consequentialHint ? t.destroys : t.writes}
        </Badge>
      </div>
      <p className="muted">{tool.description}</p>
      {controls(true)}
      {fields.some(({ required }) => !required) && (
        <details>
          <summary>{t.optional}</summary>
          <div className="stack">{controls(false)}</div>
        </details>
      )}
      <details>
        <summary>{t.schema}</summary>
        <pre className="json">{pretty(root)}</pre>
      </details>
      <div className="row">
        <Button type="submit" look="primary" icon={Play} busy={run.isPending}>
          {t.run}
        </Button>
        <span className="small muted">{t.asAgent}</span>
      </div>
      {run.error && <Notice tone="error">{run.error.message}</Notice>}
      {run.data && <Outcome {...run.data} />}
    </form>
  );
}

const reveal = (element: HTMLElement | null) => void element?.scrollIntoView({ block: "nearest" });

function Outcome({ result: { image, ...result }, time }: { result: ToolResult; time: number }) {
  return (
    <section ref={reveal} className="stack tight" aria-label={t.result}>
      <h3>
        {t.result} · {milliseconds(time)}
      </h3>
      {result.error && <Notice tone="error">{result.error.message}</Notice>}
      {image && (
        <Picture
          className="framed"
          alt={t.picture}
          src={`data:${image.mime_type};base64,${image.data}`}
        />
      )}
      <pre className="json">{pretty(result)}</pre>
    </section>
  );
}

function control(name: string, schema: JsonSchema, value: string, set: (text: string) => void) {
  const choices = schema.type === "boolean" ? [true, false] : schema.enum;
  if (choices) {
    const options = Object.fromEntries(["", ...choices].map((each) => [each, String(each)]));
    return <Select<string> value={value} options={options} onChange={set} />;
  }
  const Tag = isNested(schema) || name === "content" || name === "source" ? "textarea" : "input";
  return (
    <Tag
      className="input code"
      spellCheck={false}
      placeholder={typeof schema.default === "string" ? schema.default : pretty(schema.default)}
      value={value}
      onChange={(event) => set(event.target.value)}
    />
  );
}

const isNested = ({ type }: JsonSchema) => type === "array" || type === "object";
const pretty = (value: unknown) => JSON.stringify(value, null, 2);

function parsed(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(t.notJson(name));
  }
}

/** A value to fill in: what the schema requires, or else its first member. */
function skeleton(given: JsonSchema, root: JsonSchema): unknown {
  const { items, properties, required, enum: choices } = alternatives(given, root)[0] ?? {};
  if (items) return [skeleton(items, root)];
  if (!properties) return choices?.[0] ?? "";
  const names = required ?? Object.keys(properties).slice(0, 1);
  return Object.fromEntries(names.map((name) => [name, skeleton(properties[name] ?? {}, root)]));
}
