/** Buttons, fields and other small parts. */

import { Bot, ChevronDown, LoaderCircle, type LucideIcon, Search } from "lucide-react";
import { ToggleGroup, Tooltip } from "radix-ui";
import {
  type ComponentProps,
  cloneElement,
  type ReactElement,
  type ReactNode,
  useId,
  useRef,
} from "react";
import { ago } from "../app/i18n.ts";
import { useShortcut } from "../app/keyboard.ts";

export type Tone = "neutral" | "accent" | "success" | "warning" | "error" | "info";

interface ButtonProps extends ComponentProps<"button"> {
  look?: "plain" | "primary" | "danger" | "quiet";
  icon?: LucideIcon;
  compact?: boolean;
  busy?: boolean;
}

export function Button({ look = "plain", icon: Icon, compact, busy, ...props }: ButtonProps) {
  const classes = ["button", look, compact && "compact", props.className];
  return (
    <button
      type="button"
      {...props}
      className={classes.filter(Boolean).join(" ")}
      disabled={props.disabled || busy}
    >
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {props.children}
    </button>
  );
}

export function IconButton({ label, ...props }: ButtonProps & { label: string }) {
  return (
    <Tip text={label}>
      <Button look="quiet" {...props} className="icon" aria-label={label} />
    </Tip>
  );
}

export function Tip({ text, children }: { text: string; children: ReactElement }) {
  return (
    <Tooltip.Root disableHoverableContent>
      <Tooltip.Trigger
        asChild
        // Focus that a closing menu or dialog restores should not open the tooltip.
        onFocus={(event) => event.relatedTarget === null && event.preventDefault()}
      >
        {children}
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tooltip" side="bottom" sideOffset={6} collisionPadding={8}>
          {text}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

interface BadgeProps extends ComponentProps<"span"> {
  tone?: Tone;
  icon?: LucideIcon;
}

export function Badge({ tone = "neutral", icon: Icon, children, ...props }: BadgeProps) {
  return (
    <span {...props} className="badge" data-tone={tone}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  children: ReactElement<{ id?: string; "aria-describedby"?: string }>;
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, { id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <span id={`${id}-hint`} className="small muted">
          {hint}
        </span>
      )}
    </div>
  );
}

interface InputProps extends Omit<ComponentProps<"input">, "onChange"> {
  /** For a field with no label beside it: shown inside, and read out. */
  label?: string;
  onChange(text: string): void;
}

export function Input({ label, onChange, ...props }: InputProps) {
  return (
    <input
      className="input"
      aria-label={label}
      placeholder={label}
      {...props}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

/** A form's `onSubmit` that runs `action` and stays on the page. */
export const submitting = (action: () => unknown) => (event: Pick<Event, "preventDefault">) => {
  event.preventDefault();
  action();
};

export interface Choice<Value extends string> {
  value: Value;
  /** The label of each value, in the order shown. */
  options: Record<Value, string>;
  onChange(value: NoInfer<Value>): void;
}

type SelectProps<Value extends string> = Choice<Value> & Omit<ComponentProps<"select">, "onChange">;

export function Select<Value extends string>({ options, onChange, ...props }: SelectProps<Value>) {
  return (
    <span className="select">
      <select
        {...props}
        className="input"
        onChange={(event) => onChange(event.target.value as Value)}
      >
        {Object.entries<string>(options).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </span>
  );
}

interface SegmentedProps<Value extends string> extends Choice<Value> {
  label: string;
  icons?: Record<Value, LucideIcon>;
}

export function Segmented<Value extends string>(props: SegmentedProps<Value>) {
  return (
    <ToggleGroup.Root
      type="single"
      className="segmented"
      aria-label={props.label}
      value={props.value}
      onValueChange={(value) => value && props.onChange(value as Value)}
    >
      {Object.entries<string>(props.options).map(([value, label]) => {
        const Icon: LucideIcon | undefined = props.icons?.[value as Value];
        return (
          <ToggleGroup.Item key={value} value={value} aria-label={label}>
            {Icon ? <Icon /> : label}
          </ToggleGroup.Item>
        );
      })}
    </ToggleGroup.Root>
  );
}

export function SearchBox(props: InputProps) {
  const input = useRef<HTMLInputElement>(null);
  useShortcut("/", () => input.current?.select());
  return (
    <div className="search">
      <Search />
      <Input {...props} ref={input} type="search" />
      <kbd>/</kbd>
    </div>
  );
}

/** The hue that Excalidraw gives the pointer of a collaborator with this id. */
export function hueOf(id: string): number {
  let hash = 0;
  for (let at = 0; at < id.length; at++) hash = (hash << 5) - hash + id.charCodeAt(at);
  return (Math.abs(hash) % 37) * 10;
}

export function Avatar({ name, agent }: { name: string; agent?: boolean }) {
  return (
    <span className="avatar" style={{ background: `oklch(0.8 0.11 ${hueOf(name)})` }} aria-hidden>
      {agent ? <Bot /> : [...name][0]?.toUpperCase()}
    </span>
  );
}

/** A moment, in seconds since 1970. */
export function Time({ at }: { at: number }) {
  const date = new Date(at * 1000);
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()}>
      {ago(at)}
    </time>
  );
}
