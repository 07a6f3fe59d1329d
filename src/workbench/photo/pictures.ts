const SCENE_MARK = "application/vnd.excalidraw+json";

/** An image that holds no Excalidraw scene. */
export const isPicture = async (file: File) =>
  file.type.startsWith("image/") && !(await file.text()).includes(SCENE_MARK);

export const isPhoto = async (file: File) => !file.type.includes("svg") && isPicture(file);
