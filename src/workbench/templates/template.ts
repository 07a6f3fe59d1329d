import { preferences } from "../app/preferences.ts";

type ByLanguage<Value> = Record<string, Value>;

/** In the person's language, or else in the template's first. */
export const localised = <Value>(values: ByLanguage<Value>) =>
  values[preferences.value.language] ?? (Object.values(values)[0] as Value);
