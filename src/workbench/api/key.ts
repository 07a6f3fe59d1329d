/**
 * The login's key. A browser sends the login's cookie to every port of the host, but keeps this
 * for our origin alone, and the server admits only requests that bring both.
 */

export const KEY_HEADER = "X-Linework-Key";

// Several projects may take turns on one port. The page of a refused share reads this name too.
const project = document.querySelector<HTMLMetaElement>("meta[name=linework-project]")?.content;
const STORAGE_NAME = `linework.key.${project}`;

export const loginKey = () => localStorage.getItem(STORAGE_NAME) ?? "";
export const storeLoginKey = (key: string) => localStorage.setItem(STORAGE_NAME, key);
export const forgetLoginKey = () => localStorage.removeItem(STORAGE_NAME);

/** Adds the key to the query of a picture or a WebSocket, which can send no header. */
export const withKey = (path: string) =>
  `${path}${path.includes("?") ? "&" : "?"}key=${loginKey()}`;
