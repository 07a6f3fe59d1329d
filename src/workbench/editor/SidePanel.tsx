import { X } from "lucide-react";
import { useSession } from "../api/queries.ts";
import { updateRouteParams, useRouteParams } from "../app/route.tsx";
import { IconButton } from "../ui/controls.tsx";
import { Boundary } from "../ui/states.tsx";
import { t } from "./messages.ts";
import { PANELS } from "./panels.ts";

function usePanels() {
  const { canEdit } = useSession();
  return PANELS.filter((panel) => canEdit || !panel.editorsOnly);
}

/** The rail of panel buttons, and the panel that is open. */
export function SidePanel() {
  const panels = usePanels();
  const place = useRouteParams();
  const open = panels.find(({ id }) => id === place.panel);
  return (
    <>
      {open && (
        <aside className="panel" aria-label={open.title()}>
          <header className="pane-header row">
            <h2 className="grow">{open.title()}</h2>
            <IconButton
              icon={X}
              label={t.closePanel}
              onClick={() => updateRouteParams({ panel: undefined })}
            />
          </header>
          <Boundary key={open.id}>
            <open.Content />
          </Boundary>
        </aside>
      )}
      <nav className="rail" aria-label={t.panels}>
        {panels.map(({ id, icon, title, Count }) => (
          <IconButton
            key={id}
            icon={icon}
            label={title()}
            aria-pressed={id === open?.id}
            onClick={() => updateRouteParams({ panel: id === open?.id ? undefined : id })}
          >
            {Count && <Count />}
          </IconButton>
        ))}
      </nav>
    </>
  );
}

export function Overlays() {
  return usePanels().map(({ id, Overlay }) => Overlay && <Overlay key={id} />);
}
