/** Helpers for reading a JSON Schema. */

import { get } from "./client.ts";
import type { JsonSchema } from "./types.ts";

/** DiagramIR's own schema. */
export const schemaQuery = {
  queryKey: ["schema"],
  queryFn: () => get("/api/schema") as Promise<JsonSchema>,
  staleTime: Infinity,
};

/** The plain schemas that a value may match, with references followed and `null` left out. */
export function alternatives(schema: JsonSchema, root: JsonSchema): JsonSchema[] {
  const { $ref, anyOf, oneOf, ...own } = schema;
  const target = $ref && root.$defs?.[$ref.split("/").at(-1) ?? ""];
  const inner = target ? [target] : (anyOf ?? oneOf);
  if (!inner) return schema.type === "null" ? [] : [schema];
  return inner.flatMap((each) => alternatives(each, root)).map((each) => ({ ...each, ...own }));
}

/** The schema of what an object holds under keys of the author's choosing. */
export const valuesOf = ({ additionalProperties }: JsonSchema) =>
  typeof additionalProperties === "object" ? additionalProperties : undefined;
