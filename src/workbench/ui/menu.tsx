/** Drop-down menus. */

import { Check, type LucideIcon, Square, SquareCheck } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import type { Choice } from "./controls.tsx";

interface MenuProps extends DropdownMenu.DropdownMenuProps {
  trigger: ReactElement;
  align?: "start" | "end";
}

export function Menu({ trigger, align = "end", children, ...props }: MenuProps) {
  return (
    <DropdownMenu.Root modal={false} {...props}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align={align} sideOffset={5} collisionPadding={8}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface ItemProps {
  icon: LucideIcon;
  hint?: string;
  danger?: boolean;
  disabled?: boolean;
  onSelect(): void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, hint, danger, children, ...props }: ItemProps) {
  return (
    <DropdownMenu.Item {...props} className={danger ? "menu-item danger" : "menu-item"}>
      <Icon />
      <span className="grow">
        <div>{children}</div>
        {hint && <div className="small muted">{hint}</div>}
      </span>
    </DropdownMenu.Item>
  );
}

export const MenuSeparator = DropdownMenu.Separator;

export function MenuChoice<Value extends string>(props: Choice<Value> & { label: string }) {
  return (
    <DropdownMenu.RadioGroup
      aria-label={props.label}
      value={props.value}
      onValueChange={(value) => props.onChange(value as Value)}
    >
      <DropdownMenu.Label className="menu-label">{props.label}</DropdownMenu.Label>
      {Object.entries<string>(props.options).map(([value, label]) => (
        <DropdownMenu.RadioItem key={value} value={value} className="menu-item">
          <span className="grow">{label}</span>
          <DropdownMenu.ItemIndicator asChild>
            <Check />
          </DropdownMenu.ItemIndicator>
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}

interface SwitchProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

/** An option of the menu's other items, so the menu stays open. */
export function MenuSwitch({ label, checked, onChange }: SwitchProps) {
  return (
    <DropdownMenu.CheckboxItem
      className="menu-item"
      checked={checked}
      onCheckedChange={onChange}
      onSelect={(event) => event.preventDefault()}
    >
      {checked ? <SquareCheck /> : <Square />}
      {label}
    </DropdownMenu.CheckboxItem>
  );
}
