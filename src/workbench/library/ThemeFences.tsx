/** Says that the docs have fences which the library does not list, and how to list them. */

import { useState } from "react";
import { useLibrary, useSession } from "../api/queries.ts";
import { Button } from "../ui/controls.tsx";
import { Notice } from "../ui/states.tsx";
import { t } from "./messages.ts";

export function ThemeFences() {
  const key = `linework.theme-fences.${useSession().project.id}`;
  const [isDismissed, setDismissed] = useState(key in localStorage);
  const { left_to_theme: left = [], drawings = [] } = useLibrary().data ?? {};
  const dismiss = () => {
    localStorage.setItem(key, "seen");
    setDismissed(true);
  };
  // In an empty library it is the explanation, and stays.
  if (isDismissed && drawings.length) return null;
  const action = drawings.length > 0 && (
    <Button compact look="quiet" onClick={dismiss}>
      {t.dismiss}
    </Button>
  );
  return left.map(({ language, option, count }) => (
    <div key={option} className="theme-fences">
      <Notice tone="info" actions={action}>
        {t.themeFences(count, language)} <code>{option}: true</code> {t.themeFencesWhere}
      </Notice>
    </div>
  ));
}
