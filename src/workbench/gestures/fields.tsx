/** The inspector's controls for an item's keys. Each sets its key on all the selected items. */

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Ban, ChevronDown, ImagePlus, SlidersHorizontal } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { get } from "../api/client.ts";
import { alternatives, schemaQuery } from "../api/schema.ts";
import { useDebounced } from "../app/hooks.ts";
import { lookUp } from "../app/i18n.ts";
import { Button, Field, Input, submitting } from "../ui/controls.tsx";
import { change } from "./commands.ts";
import type { Controller } from "./controller.tsx";
import type { Item, Values } from "./diagram.ts";
import { Glyph } from "./glyphs.tsx";
import { t, words } from "./messages.ts";
import { type Option, Options, Popover } from "./Picker.tsx";

export interface FieldProps {
  controller: Controller;
  items: Item[];
}

const COLUMNS = { kind: undefined, line: undefined, shape: 7, head: 5, tail: 5 };
const MODELS = { node: "Node", group: "Group", edge: "Edge", note: "Note" };

/** The value that all of the items have, if they agree. Empty if none has one. */
function shared(items: Item[], read: (values: Values) => string | undefined) {
  const [first = "", ...others] = items.map(({ values }) => read(values) ?? "");
  return others.every((value) => value === first) ? first : undefined;
}

/** The words that a key takes, from DiagramIR's schema. */
function useWords(item: Item | undefined, key: string): string[] {
  const root = useQuery(schemaQuery).data;
  const schema = item && root?.$defs?.[`GraphDiagram.${MODELS[item.role]}`]?.properties?.[key];
  return root && schema
    ? alternatives(schema, root).flatMap((each) => (each.enum ?? []) as string[])
    : [];
}

export function WordField({
  controller,
  items,
  name,
}: FieldProps & { name: "kind" | "shape" | "line" | "head" | "tail" }) {
  const value = shared(items, (values) => values[name]);
  const options = ["", ...useWords(items[0], name)].map((word) => ({
    value: word,
    label: word ? lookUp(words, word) : t.automatic,
    picture: name !== "kind" && <Glyph of={name} value={word} />,
  }));
  const usual = { shape: "any", line: "any", head: "arrow", tail: "none" };
  const face =
    name === "kind" ? (
      <>
        <span className="truncate">{value ? lookUp(words, value) : t.kind}</span>
        <ChevronDown />
      </>
    ) : (
      <Glyph of={name} value={value || usual[name]} />
    );
  return (
    <Popover controller={controller} name={name} label={t[name]} face={face}>
      <Options
        controller={controller}
        options={options}
        value={value}
        columns={COLUMNS[name]}
        onPick={(word) => change(controller, items, { [name]: word })}
      />
    </Popover>
  );
}

export function ColourField({ controller, items }: FieldProps) {
  const { colors } = controller.diagram.structure;
  // Mermaid keeps a colour as a stroke.
  const value = shared(items, ({ color, stroke }) => color ?? stroke);
  const swatch = (colour = "") => (
    <span
      className={colour ? "swatch" : "swatch automatic"}
      style={{ backgroundColor: colors[colour] ?? colour }}
    />
  );
  const option = (colour: string): Option => ({
    value: colour,
    label: colour ? lookUp(words, colour) : t.automatic,
    picture: swatch(colour),
  });
  const pick = (color: string | null) => {
    const hasStroke = items.some(({ values }) => values.stroke);
    change(controller, items, hasStroke ? { stroke: null, color } : { color });
  };
  return (
    <Popover controller={controller} name="color" label={t.colour} face={swatch(value)}>
      <Options
        controller={controller}
        options={["", ...Object.keys(colors)].map(option)}
        value={value}
        columns={7}
        placeholder={t.searchColours}
        typed={(text) => (CSS.supports("color", text) ? option(text) : undefined)}
        onPick={pick}
      />
    </Popover>
  );
}

export function IconField({ controller, items }: FieldProps) {
  return (
    <Popover controller={controller} name="icon" label={t.icon} face={<ImagePlus />}>
      <IconSearch controller={controller} items={items} />
    </Popover>
  );
}

/** It starts with the icons that suit the item's present icon, or else its kind. */
function IconSearch({ controller, items }: FieldProps) {
  const value = shared(items, ({ icon }) => icon);
  const [typed, setTyped] = useState("");
  const [first] = items;
  const start = value?.split("/").at(-1) || first?.values.kind || "server";
  const wanted = typed.trim() || start;
  const query = useDebounced(wanted, 120);
  const { data, isPlaceholderData, error } = useQuery({
    queryKey: ["icons", query],
    queryFn: () => get("/api/icons", { query }),
    placeholderData: keepPreviousData,
  });
  const options: Option[] = (data?.icons ?? []).map(({ name, picture }) => ({
    value: name,
    label: name,
    picture: picture ? <img className="icon-tile" src={picture} alt="" /> : <ImagePlus />,
  }));
  if (value !== "" && !typed) options.unshift({ value: "", label: t.noIcon, picture: <Ban /> });
  return (
    <Options
      controller={controller}
      options={options}
      value={value}
      columns={6}
      placeholder={t.searchIcons}
      onSearch={setTyped}
      isBehind={!error && (!data || isPlaceholderData || query !== wanted)}
      onPick={(icon) => change(controller, items, { icon })}
    />
  );
}

export function DetailsField({ controller, item }: { controller: Controller; item: Item }) {
  return (
    <Popover controller={controller} name="details" label={t.details} face={<SlidersHorizontal />}>
      <Details key={item.id} controller={controller} item={item} />
    </Popover>
  );
}

function Details({ controller, item }: { controller: Controller; item: Item }) {
  const { classes } = controller.diagram.structure;
  // What was there when it opened, so that a field left alone never undoes someone's change.
  const [before] = useState(() => {
    const { description = "", technology = "", link = "", class: own = [] } = item.values;
    return { description, technology, link, class: own };
  });
  const [now, setNow] = useState(before);
  const save = () => {
    const changed = Object.entries(now).filter(
      ([key, value]) => String(value) !== String(before[key as keyof typeof now]),
    );
    const cleaned = changed.map(([key, value]) => {
      const kept = typeof value === "string" ? value.trim() : value.length > 1 ? value : value[0];
      return [key, kept || null];
    });
    if (changed.length) change(controller, [item], Object.fromEntries(cleaned));
  };
  // However it closes, what was typed is kept, unless by Escape.
  const isDropped = useRef(false);
  const onClose = useEffectEvent(() => isDropped.current || save());
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent) => {
      isDropped.current = key === "Escape";
    };
    window.addEventListener("keydown", onKey, true);
    return () => {
      window.removeEventListener("keydown", onKey, true);
      onClose();
    };
  }, []);
  const toggle = (name: string, isOn: boolean) =>
    setNow({
      ...now,
      class: isOn ? [...now.class, name] : now.class.filter((each) => each !== name),
    });
  return (
    <form className="stack details" onSubmit={submitting(() => controller.closePopover())}>
      {item.role !== "edge" && (
        <Field label={t.description}>
          <textarea
            className="input"
            rows={2}
            value={now.description}
            onChange={(event) => setNow({ ...now, description: event.target.value })}
          />
        </Field>
      )}
      <Field label={t.technology}>
        <Input value={now.technology} onChange={(technology) => setNow({ ...now, technology })} />
      </Field>
      <Field label={t.link}>
        <Input
          spellCheck={false}
          placeholder="api.md#orders"
          value={now.link}
          onChange={(link) => setNow({ ...now, link })}
        />
      </Field>
      <fieldset className="field">
        <legend>{t.classes}</legend>
        <div className="row wrap">
          {[...new Set([...classes, ...before.class])].map((name) => (
            <label key={name} className="row class-choice">
              <input
                type="checkbox"
                checked={now.class.includes(name)}
                onChange={(event) => toggle(name, event.target.checked)}
              />
              {name}
            </label>
          ))}
          {!classes.length && <span className="small muted">{t.noClasses}</span>}
        </div>
      </fieldset>
      <Button type="submit" look="primary">
        {t.apply}
      </Button>
    </form>
  );
}
