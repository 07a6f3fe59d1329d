import { Copy } from "lucide-react";
import { copy } from "../app/files.tsx";
import { common } from "../app/i18n.ts";
import { Button } from "./controls.tsx";

export function CopyField({ label, text }: { label: string; text: string }) {
  return (
    <div className="row">
      <input
        className="input"
        aria-label={label}
        readOnly
        value={text}
        onFocus={(event) => event.target.select()}
      />
      <Button icon={Copy} onClick={() => copy(text)}>
        {common.copy}
      </Button>
    </div>
  );
}
