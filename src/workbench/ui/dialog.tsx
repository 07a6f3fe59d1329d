/** Dialogs. One is open at a time, and any code may open it with `showDialog`. */

import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { Fragment, type ReactElement, type ReactNode, useState } from "react";
import { common } from "../app/i18n.ts";
import { Store, useStore } from "../app/store.ts";
import { Button, Field, Input, submitting } from "./controls.tsx";
import { Notice } from "./states.tsx";

const shown = new Store({ dialog: null as ReactElement | null, serial: 0 });
let opener: Element | null = null;

export function showDialog(dialog: ReactElement) {
  if (!shown.value.dialog) {
    // A menu item is gone by the time the dialog closes, but the button of its menu is not.
    const menu = document.activeElement?.closest("[role=menu]")?.getAttribute("aria-labelledby");
    opener = menu ? document.getElementById(menu) : document.activeElement;
  }
  shown.set({ dialog, serial: shown.value.serial + 1 });
}

export const closeDialog = () => shown.set({ dialog: null });

window.addEventListener("popstate", closeDialog);

export function DialogHost() {
  const { dialog, serial } = useStore(shown);
  return <Fragment key={serial}>{dialog}</Fragment>;
}

interface DialogProps {
  title: string;
  description?: string;
  wide?: boolean;
  children?: ReactNode;
}

function Frame({ title, description, wide, children }: DialogProps) {
  return (
    <Radix.Root open onOpenChange={closeDialog}>
      <Radix.Portal>
        <Radix.Overlay className="overlay">
          <Radix.Content
            className={wide ? "dialog wide" : "dialog"}
            {...(description ? {} : { "aria-describedby": undefined })}
            onOpenAutoFocus={focusFirstField}
            onCloseAutoFocus={() => {
              if (!shown.value.dialog && opener instanceof HTMLElement) opener.focus();
            }}
            // A stray click must not throw away what was typed.
            onInteractOutside={(event) => event.preventDefault()}
          >
            <header className="row">
              <Radix.Title className="grow">{title}</Radix.Title>
              <Radix.Close asChild>
                <Button look="quiet" className="icon" icon={X} aria-label={common.close} />
              </Radix.Close>
            </header>
            {description && <Radix.Description className="muted">{description}</Radix.Description>}
            {children}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

function focusFirstField(event: Event) {
  const dialog = event.currentTarget as HTMLElement;
  const field =
    dialog.querySelector<HTMLElement>(
      "input:not([hidden], [type=radio], [type=checkbox]), textarea",
    ) ?? dialog;
  event.preventDefault();
  field.focus();
  if (field instanceof HTMLInputElement) field.select();
}

export function Dialog({ children, ...props }: DialogProps) {
  return (
    <Frame {...props}>
      <div className="dialog-body stack">{children}</div>
    </Frame>
  );
}

interface FormDialogProps extends DialogProps {
  /** The label of the button that submits. */
  action: string;
  footnote?: string;
  danger?: boolean;
  disabled?: boolean;
  /** The dialog closes once this resolves. If it fails, the dialog stays and shows why. */
  onSubmit(): Promise<unknown>;
}

export function FormDialog({
  action,
  footnote,
  danger,
  disabled,
  onSubmit,
  children,
  ...props
}: FormDialogProps) {
  const submission = useMutation({ mutationFn: onSubmit, meta: { showsOwnError: true } });
  return (
    <Frame {...props}>
      <form
        onSubmit={submitting(() => {
          const { serial } = shown.value;
          submission.mutate(undefined, {
            onSuccess: () => shown.value.serial === serial && closeDialog(),
          });
        })}
      >
        <div className="dialog-body stack">
          {children}
          {submission.error && <Notice tone="error">{submission.error.message}</Notice>}
        </div>
        <footer className="dialog-footer row">
          <span className="grow small muted">{footnote}</span>
          <Button onClick={closeDialog}>{common.cancel}</Button>
          <Button
            type="submit"
            look={danger ? "danger" : "primary"}
            disabled={disabled}
            busy={submission.isPending}
          >
            {action}
          </Button>
        </footer>
      </form>
    </Frame>
  );
}

interface PromptProps extends Omit<FormDialogProps, "onSubmit"> {
  label: string;
  hint?: ReactNode;
  initial?: string;
  optional?: boolean;
  onSubmit(text: string): Promise<unknown>;
}

/** A form that asks for one line of text. */
export function PromptDialog({
  label,
  hint,
  initial = "",
  optional,
  children,
  ...props
}: PromptProps) {
  const [text, setText] = useState(initial);
  return (
    <FormDialog
      {...props}
      disabled={props.disabled || (!optional && !text.trim())}
      onSubmit={() => props.onSubmit(text.trim())}
    >
      <Field label={label} hint={hint}>
        <Input spellCheck={false} value={text} onChange={setText} />
      </Field>
      {children}
    </FormDialog>
  );
}
