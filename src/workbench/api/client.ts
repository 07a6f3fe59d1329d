/** Requests to the edit server. */

import { common } from "../app/i18n.ts";
import { KEY_HEADER, loginKey } from "./key.ts";
import type { Diagnostic, Responses } from "./types.ts";

interface Problem {
  code: string;
  message: string;
  diagnostics?: Diagnostic[];
  [detail: string]: unknown;
}

export class ApiError extends Error {
  readonly code: string;
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.code = problem.code;
    this.problem = problem;
  }
}

export const failedWith = (error: unknown, code: string) =>
  error instanceof ApiError && error.code === code;

type Parameters = Record<string, string | number | boolean | null | undefined>;

/** A path with a query string. Parameters that are absent or false are left out. */
export function withQuery(path: string, parameters: Parameters = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (value) query.set(name, value === true ? "1" : String(value));
  }
  return query.size ? `${path}?${query}` : path;
}

export const socketAddress = (path: string) => `${location.origin.replace(/^http/, "ws")}${path}`;

export async function request(path: string, init?: RequestInit): Promise<Response> {
  const unreachable = () => ({ code: "unreachable", message: common.unreachable });
  const headers = new Headers(init?.headers);
  if (!headers.has(KEY_HEADER)) headers.set(KEY_HEADER, loginKey());
  const response = await fetch(path, { ...init, headers }).catch(() => null);
  if (response?.ok) return response;
  // An answer that is not ours comes from a proxy that cannot reach the server.
  const answer = await response?.json().catch(() => null);
  throw new ApiError(answer?.error ?? unreachable());
}

/** The type of a route's response, or `unknown` if the OpenAPI document does not describe it. */
type ResponseOf<Route> = Route extends keyof Responses ? Responses[Route] : unknown;

export async function get<Path extends string>(
  path: Path,
  parameters?: Parameters,
): Promise<ResponseOf<`GET ${Path}`>> {
  return (await request(withQuery(path, parameters))).json();
}

export async function post<Path extends string>(
  path: Path,
  body: object,
  headers: Record<string, string> = {},
): Promise<ResponseOf<`POST ${Path}`>> {
  const response = await request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  return response.json();
}

/** Calls a tool as the person. `confirmed` says that they have agreed to what it replaces. */
export function tool<Name extends string>(name: Name, values: object, { confirmed = false } = {}) {
  const path = `/api/tools/${name}` as const;
  return post(path, values, confirmed ? { "X-Linework-Confirm": "1" } : {});
}
