/** The picture of another program's file, with all of its pages. It follows the file on disk. */

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FileWarning, Lock } from "lucide-react";
import { post } from "../api/client.ts";
import { LivePicture } from "../canvas/LivePicture.tsx";
import { formatName } from "../library/languages.ts";
import { textOf } from "../source/Problems.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useEditor } from "./context.ts";
import { t } from "./messages.ts";
import { Overlays } from "./SidePanel.tsx";

export function ViewOnlyPicture() {
  const { drawing, stage } = useEditor();
  const query = useQuery({
    queryKey: ["stored-preview", drawing.id, drawing.revision],
    queryFn: () => post("/api/preview", { drawing: drawing.id, want: ["scene"] }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ scene, diagnostics }) => {
        if (!scene) {
          const text = (
            <>
              <code>{diagnostics.map(textOf).join("\n")}</code>
              {t.untouched}
            </>
          );
          return <Empty icon={FileWarning} title={t.unreadable} text={text} />;
        }
        return (
          <LivePicture scene={scene} stage={stage} outdated={false}>
            <Overlays />
            <div className="island stage-note">
              <Lock />
              {t.editedElsewhere(formatName(drawing.format))}
            </div>
          </LivePicture>
        );
      }}
    </Loaded>
  );
}
