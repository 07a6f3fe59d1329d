import type { Author } from "../api/types.ts";
import { lookUp } from "../app/i18n.ts";
import { origins } from "./messages.ts";

export interface Version {
  number: number;
  drawing: string;
  name: string;
  origin: string;
  author: Author;
  at: number;
  revision: string;
}

export const titleOf = ({ name, origin }: Version) => name || lookUp(origins, origin);
