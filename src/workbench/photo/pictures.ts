const DRAWING_MARK = /application\/vnd\.excalidraw\+json|(?:Xt|&lt;|%3C)mx(?:file|GraphModel)/;

/** An image that holds no Excalidraw scene and no draw.io diagram. */
export const isPicture = async (file: File) =>
  file.type.startsWith("image/") && !DRAWING_MARK.test(await file.text());

export const isPhoto = async (file: File) => !file.type.includes("svg") && isPicture(file);
