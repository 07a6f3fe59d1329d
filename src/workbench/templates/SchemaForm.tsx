/** A form made from a JSON Schema: text, numbers, choices, switches, lists and nested objects. */

import { ArrowUp, Plus, SlidersHorizontal, X } from "lucide-react";
import { createContext, type ReactNode, use, useState } from "react";
import { flushSync } from "react-dom";
import { alternatives } from "../api/schema.ts";
import type { JsonSchema } from "../api/types.ts";
import { Button, Field, IconButton, Select } from "../ui/controls.tsx";
import { t, wordFor } from "./messages.ts";

type Values = Record<string, unknown>;

interface Props<Value = unknown> {
  name: string;
  schema: JsonSchema;
  value: Value;
  help?: ReactNode;
  /** With a list whose entries have moved, `order` holds the old place of each that is left. */
  onChange(value: Value, order?: number[]): void;
}

const Root = createContext<JsonSchema>({});
const RootValues = createContext<Values>({});

/** Of the forms that a value may take, the most expressive. */
function mostExpressive(schema: JsonSchema, root: JsonSchema): JsonSchema {
  const forms = alternatives(schema, root);
  return forms.find((form) => form.properties || form.items) ?? forms[0] ?? {};
}

const titled = (name: string) => wordFor(name).replace(/^./, (first) => first.toUpperCase());

/** Help text, with its `keys` in bold. */
const withBoldKeys = (help = "") =>
  help &&
  [...help.matchAll(/`([^`]*)`|[^`]+/g)].map(({ 0: text, 1: key, index }) =>
    key ? <strong key={index}>{wordFor(key)}</strong> : text,
  );

/** Without the rows and options that were left empty. At the top, empty is a choice, and stays. */
export function withoutBlanks(values: object): Values {
  const isBlank = (value: unknown) =>
    value === "" ||
    value === undefined ||
    (typeof value === "object" && !Object.keys(value ?? {}).length);
  const prune = (value: unknown): unknown => {
    if (Array.isArray(value)) {
      // A blank among plain values holds a place, as a table's cell does.
      const items = value.map(prune);
      const end = items.findLastIndex((item) => !isBlank(item)) + 1;
      return items.slice(0, end).filter((item) => item === "" || !isBlank(item));
    }
    if (typeof value !== "object" || !value) return value;
    return Object.fromEntries(
      Object.entries(withoutBlanks(value)).filter(([, each]) => !isBlank(each)),
    );
  };
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, prune(value)]));
}

interface FormProps extends Omit<Props<Values>, "name" | "help"> {
  help?: Record<string, string>;
}

export function SchemaForm({ schema, help = {}, value, onChange }: FormProps) {
  const change = (name: string, changed: unknown, order?: number[]) => {
    const others = order ? (followOrder(value, schema, schema, name, order) as Values) : value;
    onChange({ ...others, [name]: changed });
  };
  return (
    <Root value={schema}>
      <RootValues value={value}>
        {Object.entries(schema.properties ?? {}).map(([name, property]) => (
          <Control
            key={name}
            name={name}
            schema={property}
            help={withBoldKeys(help[name] ?? property.description)}
            value={value[name] ?? property.default}
            onChange={(changed, order) => change(name, changed, order)}
          />
        ))}
      </RootValues>
    </Root>
  );
}

/** The value, with each list that has an entry for every entry of `leader` in that one's order. */
function followOrder(
  value: unknown,
  schema: JsonSchema,
  root: JsonSchema,
  leader: string,
  order: number[],
): unknown {
  const {
    items,
    properties,
    "x-per": per,
  } = schema === root ? schema : mostExpressive(schema, root);
  if (Array.isArray(value)) {
    if (per === leader) return order.map((at) => value[at] ?? "");
    return items ? value.map((each) => followOrder(each, items, root, leader, order)) : value;
  }
  if (!properties || typeof value !== "object" || !value) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [
      key,
      followOrder(each, properties[key] ?? {}, root, leader, order),
    ]),
  );
}

/** A list with one entry for each entry of another, such as a row's cells under their headings. */
function Cells({ schema, value, onChange }: Props<unknown[]>) {
  const headings = use(RootValues)[schema["x-per"] ?? ""];
  const all = Array.isArray(headings) ? headings : [];
  return all.map((heading, at) => (
    <Field key={at} label={String(heading || at + 1)}>
      <Text
        schema={schema.items ?? {}}
        value={value[at]}
        onChange={(text) =>
          onChange(all.map((_, place) => (place === at ? text : (value[place] ?? ""))))
        }
      />
    </Field>
  ));
}

function Control(props: Props) {
  const { name, value, help, onChange } = props;
  const schema = mostExpressive(props.schema, use(Root));
  if (schema["x-per"])
    return <Cells {...props} schema={schema} value={Array.isArray(value) ? value : []} />;
  if (schema.items)
    return <List {...props} schema={schema.items} value={Array.isArray(value) ? value : []} />;
  if (schema.properties) {
    return (
      <details className="form-group">
        <summary>{titled(name)}</summary>
        <p className="small muted">{help}</p>
        <div className="form-grid">
          <Members
            members={Object.entries(schema.properties)}
            value={(value ?? {}) as Values}
            onChange={onChange}
          />
        </div>
      </details>
    );
  }
  if (schema.type === "boolean") {
    return (
      <label className="row small">
        <input
          type="checkbox"
          checked={value === true}
          onChange={(event) => onChange(event.target.checked)}
        />
        {help || titled(name)}
      </label>
    );
  }
  const choices = schema.enum?.map((choice) => [choice, choice]);
  return (
    <Field label={titled(name)} hint={help}>
      {choices ? (
        <Select
          value={String(value ?? "")}
          options={Object.fromEntries([["", t.unset], ...choices])}
          onChange={(choice) => onChange(choice || undefined)}
        />
      ) : (
        <Text schema={schema} value={value} onChange={onChange} />
      )}
    </Field>
  );
}

function Text({
  schema,
  value,
  onChange,
  ...rest
}: Omit<Props, "name"> & { "aria-label"?: string }) {
  const isNumber = schema.type === "number" || schema.type === "integer";
  return (
    <input
      {...rest}
      className="input"
      type={isNumber ? "number" : "text"}
      value={String(value ?? "")}
      onChange={({ target }) =>
        onChange(isNumber && target.value ? target.valueAsNumber : target.value)
      }
      // Enter in one of many small fields should not create the diagram.
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
    />
  );
}

interface MembersProps extends Pick<Props<Values>, "value" | "onChange"> {
  members: [string, JsonSchema][];
}

function Members({ members, value, onChange }: MembersProps) {
  return members.map(([name, schema]) => (
    <Control
      key={name}
      name={name}
      schema={schema}
      value={value[name]}
      onChange={(changed) => onChange({ ...value, [name]: changed })}
    />
  ));
}

function List({ name, schema, value, help, onChange }: Props<unknown[]>) {
  const item = mostExpressive(schema, use(Root));
  const places = [...value.keys()];
  const rearrange = (order: number[]) =>
    onChange(
      order.map((at) => value[at]),
      order,
    );
  return (
    <fieldset className="field form-list">
      <legend>{titled(name)}</legend>
      {help && <span className="small muted">{help}</span>}
      {value.map((each, at) => (
        <Item
          key={at}
          name={`${titled(name)} ${at + 1}`}
          schema={item}
          value={each}
          onChange={(changed) => onChange(value.with(at, changed))}
        >
          <IconButton
            icon={ArrowUp}
            label={t.up}
            disabled={at === 0}
            onClick={() => rearrange(places.toSpliced(at - 1, 2, at, at - 1))}
          />
          <IconButton
            icon={X}
            label={t.remove}
            onClick={() => rearrange(places.toSpliced(at, 1))}
          />
        </Item>
      ))}
      <Button
        compact
        look="quiet"
        icon={Plus}
        aria-label={t.addTo(wordFor(name))}
        onClick={({ currentTarget: button }) => {
          flushSync(() => onChange([...value, item.properties ? {} : ""]));
          button.previousElementSibling?.querySelector("input")?.focus();
        }}
      >
        {t.add}
      </Button>
    </fieldset>
  );
}

/** A row of a list. Of an object it shows the members that are set; the rest on request. */
function Item({ name, schema, value, onChange, children }: Props & { children: ReactNode }) {
  const root = use(Root);
  const [expanded, setExpanded] = useState(false);
  const [first, ...others] = Object.entries(schema.properties ?? {});
  const values = (first ? value : {}) as Values;
  const shown = others.filter(
    ([key, member]) => expanded || key in values || mostExpressive(member, root)["x-per"],
  );
  return (
    <div className="form-item">
      <div className="row">
        <Text
          aria-label={name}
          schema={first?.[1] ?? schema}
          value={first ? values[first[0]] : value}
          onChange={(text) => onChange(first ? { ...values, [first[0]]: text } : text)}
        />
        {others.length > 0 && (
          <IconButton
            icon={SlidersHorizontal}
            label={t.options}
            aria-pressed={expanded}
            onClick={() => setExpanded(!expanded)}
          />
        )}
        {children}
      </div>
      {shown.length > 0 && (
        <div className="form-grid">
          <Members members={shown} value={values} onChange={onChange} />
        </div>
      )}
    </div>
  );
}
