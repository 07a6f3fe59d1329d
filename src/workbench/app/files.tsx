/** Copies text to the clipboard, and downloads files. */

import { toast } from "sonner";
import { Dialog, showDialog } from "../ui/dialog.tsx";
import { common } from "./i18n.ts";

/** Copies text. On a plain HTTP origin the browser refuses, so the text is shown instead. */
export async function copy(text: string, done = common.copied, description?: string) {
  try {
    await navigator.clipboard.writeText(text);
    toast.success(done, { description });
  } catch {
    showDialog(
      <Dialog title={common.copy}>
        <textarea
          className="input code"
          aria-label={common.copy}
          readOnly
          rows={4}
          value={text}
          onFocus={(event) => event.target.select()}
        />
      </Dialog>,
    );
  }
}

export function download(name: string, content: Blob) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}

export function dataUrl(content: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(content);
  });
}
