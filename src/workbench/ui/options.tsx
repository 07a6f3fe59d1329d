import { useId } from "react";
import type { Choice } from "./controls.tsx";

interface OptionsProps<Value extends string> extends Choice<Value> {
  label: string;
  hints: Record<Value, string>;
  unavailable?: Value[];
}

/** A choice whose answers each need a line of explanation. */
export function Options<Value extends string>(props: OptionsProps<Value>) {
  const name = useId();
  return (
    <fieldset className="field">
      <legend>{props.label}</legend>
      {(Object.keys(props.options) as Value[]).map((value) => (
        <label key={value} className="option row">
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            disabled={props.unavailable?.includes(value)}
            onChange={() => props.onChange(value)}
          />
          <span>
            <strong>{props.options[value]}</strong>
            <div className="small muted">{props.hints[value]}</div>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
