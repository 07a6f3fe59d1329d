import type { JsonSchema } from "../api/types.ts";
import { preferences } from "../app/preferences.ts";

type ByLanguage<Value> = Record<string, Value>;

export interface Template {
  key: string;
  title: ByLanguage<string>;
  description: ByLanguage<string>;
  category: string;
  tags: string[];
  parameters: JsonSchema;
  /** The parameters of the example that the thumbnail shows. */
  starters: ByLanguage<Record<string, unknown>>;
  help: ByLanguage<Record<string, string>>;
}

/** In the person's language, or else in the template's first. */
export const localised = <Value>(values: ByLanguage<Value>) =>
  values[preferences.value.language] ?? (Object.values(values)[0] as Value);
