/** The account menu: preferences, name, shortcuts and signing out. */

import { ChevronsUpDown, Keyboard, LogOut, Pencil } from "lucide-react";
import { post, request } from "../api/client.ts";
import { forgetLoginKey } from "../api/key.ts";
import { queries, useSession } from "../api/queries.ts";
import { clearOfflineCopies, sendOfflineCopies } from "../room/recovery.ts";
import { reconnectRooms, waitUntilSent } from "../room/rooms.ts";
import { Avatar } from "../ui/controls.tsx";
import { Dialog, FormDialog, PromptDialog, showDialog } from "../ui/dialog.tsx";
import { Menu, MenuChoice, MenuItem, MenuSeparator } from "../ui/menu.tsx";
import { MOD } from "./keyboard.ts";
import { roles, t, themes } from "./messages.ts";
import { preferences } from "./preferences.ts";
import { useStore } from "./store.ts";

export function AccountMenu({ wide }: { wide?: boolean }) {
  const { actor, named } = useSession();
  const { theme, language } = useStore(preferences);
  const trigger = (
    <button
      type="button"
      className={wide ? "account row" : "button quiet icon"}
      aria-label={t.account}
    >
      <Avatar name={actor.name} />
      {wide && (
        <>
          <span className="grow">
            <div className="truncate">{actor.name}</div>
            <div className="small muted">{named ? roles[actor.role] : t.nameless}</div>
          </span>
          <ChevronsUpDown />
        </>
      )}
    </button>
  );
  return (
    <Menu trigger={trigger} align={wide ? "start" : "end"}>
      <MenuChoice
        label={t.theme}
        value={theme}
        options={themes}
        onChange={(theme) => preferences.set({ theme })}
      />
      <MenuSeparator />
      <MenuChoice
        label={t.language}
        value={language}
        options={{ en: "English", zh: "简体中文" }}
        onChange={(language) => preferences.set({ language })}
      />
      <MenuSeparator />
      <MenuItem icon={Pencil} onSelect={() => showDialog(<NameDialog />)}>
        {t.changeName}
      </MenuItem>
      <MenuItem icon={Keyboard} onSelect={() => showDialog(<Shortcuts />)}>
        {t.shortcuts}
      </MenuItem>
      <MenuItem icon={LogOut} onSelect={() => showDialog(<SignOutDialog />)}>
        {t.signOut}
      </MenuItem>
    </Menu>
  );
}

export function NameDialog() {
  const { actor, named } = useSession();
  const save = async (name: string) => {
    queries.setQueryData(["session"], await post("/api/session", { name }));
    // The server tells the others who is behind a socket when it opens.
    reconnectRooms();
  };
  return (
    <PromptDialog
      title={t.whatName}
      description={t.whyName}
      label={t.name}
      initial={named ? actor.name : ""}
      action={t.saveName}
      onSubmit={save}
    />
  );
}

function SignOutDialog() {
  const session = useSession();
  const signOut = async () => {
    await sendOfflineCopies(session);
    await waitUntilSent();
    await request("/api/session", { method: "DELETE" });
    forgetLoginKey();
    await clearOfflineCopies(session);
    location.assign("/");
  };
  return (
    <FormDialog
      title={t.signOut}
      description={t.signOutText}
      action={t.signOut}
      onSubmit={signOut}
    />
  );
}

export function Shortcuts() {
  const keys = {
    [`${MOD} P`]: t.goTo,
    "/": t.search,
    N: t.newMenu,
    "← ↑ ↓ →": t.move,
    "Ctrl Space": t.suggest,
    "?": t.canvasKeys,
  };
  return (
    <Dialog title={t.shortcuts}>
      {Object.entries(keys).map(([key, meaning]) => (
        <div key={key} className="row">
          <span className="grow">{meaning}</span>
          <kbd>{key}</kbd>
        </div>
      ))}
    </Dialog>
  );
}
