/** The sidebar, and the page that is selected in it. */

import {
  Activity,
  Archive,
  Folder,
  LayoutTemplate,
  Link2,
  type LucideIcon,
  Shapes,
  ShieldCheck,
  Trash2,
  Users,
  WifiOff,
} from "lucide-react";
import type { ComponentType, ReactNode } from "react";
import { ActivityPage } from "../activity/Activity.tsx";
import { t as activity } from "../activity/messages.ts";
import { connection } from "../api/events.ts";
import { useLibrary, useSession } from "../api/queries.ts";
import type { Role } from "../api/types.ts";
import { ApprovalCount, ApprovalsPage } from "../approvals/Approvals.tsx";
import { t as approvals } from "../approvals/messages.ts";
import { foldersOf } from "../library/entries.ts";
import { ArchivePage, LibraryPage } from "../library/LibraryPage.tsx";
import { t as library } from "../library/messages.ts";
import { TrashPage } from "../library/TrashPage.tsx";
import { t as people } from "../people/messages.ts";
import { PeoplePage } from "../people/PeoplePage.tsx";
import { t as sharing } from "../sharing/messages.ts";
import { SharesPage } from "../sharing/Sharing.tsx";
import { t as templates } from "../templates/messages.ts";
import { TemplatesPage } from "../templates/TemplatesPage.tsx";
import { showDialog } from "../ui/dialog.tsx";
import { Boundary, Notice } from "../ui/states.tsx";
import { AccountMenu, Shortcuts } from "./AccountMenu.tsx";
import { useShortcut } from "./keyboard.ts";
import { t } from "./messages.ts";
import { Link, type RouteParams, useRouteParams } from "./route.tsx";
import { useStore } from "./store.ts";
import "./shell.css";

interface Section {
  page?: string;
  icon: LucideIcon;
  title(): string;
  Content: ComponentType;
  Count?: ComponentType;
  /** Who sees it; without this, everyone. */
  roles?: Role[];
}

const EDITORS: Role[] = ["owner", "editor"];
const LIBRARY: Section = { icon: Shapes, title: () => library.diagrams, Content: LibraryPage };
const SECTIONS: Section[][] = [
  [
    LIBRARY,
    {
      page: "templates",
      icon: LayoutTemplate,
      title: () => templates.templates,
      Content: TemplatesPage,
      roles: EDITORS,
    },
    { page: "archive", icon: Archive, title: () => library.archived, Content: ArchivePage },
    { page: "trash", icon: Trash2, title: () => library.trash, Content: TrashPage },
  ],
  [
    {
      page: "approvals",
      icon: ShieldCheck,
      title: () => approvals.approvals,
      Content: ApprovalsPage,
      Count: ApprovalCount,
      roles: EDITORS,
    },
    { page: "activity", icon: Activity, title: () => activity.activity, Content: ActivityPage },
    { page: "shares", icon: Link2, title: () => sharing.shares, Content: SharesPage },
    {
      page: "people",
      icon: Users,
      title: () => people.people,
      Content: PeoplePage,
      roles: ["owner"],
    },
  ],
];

export function Shell() {
  const { project, actor } = useSession();
  const { lost } = useStore(connection);
  const place = useRouteParams();
  const groups = SECTIONS.map((group) =>
    group.filter(({ roles }) => roles?.includes(actor.role) ?? true),
  );
  const current = groups.flat().find(({ page }) => page === place.page) ?? LIBRARY;
  useShortcut("?", () => showDialog(<Shortcuts />));
  return (
    <div className="shell">
      <div className="shell-side">
        <header className="brand row">
          <img src="/static/icon.svg" alt="Linework" width={22} height={22} />
          <strong className="truncate">{project.name}</strong>
        </header>
        <nav aria-label={t.navigation}>
          {groups.map((group) => (
            <ul key={group[0]?.title()}>
              {group.map(({ page, icon, title, Count }) => (
                <Item
                  key={title()}
                  to={{ page }}
                  icon={icon}
                  label={title()}
                  isCurrent={page === current.page && !place.folder}
                >
                  {Count && <Count />}
                </Item>
              ))}
            </ul>
          ))}
          <Folders />
        </nav>
        <AccountMenu wide />
      </div>
      <main className="page">
        {lost && (
          <Notice tone="warning" icon={WifiOff}>
            {t.lost}
          </Notice>
        )}
        <Boundary key={current.page}>
          <current.Content />
        </Boundary>
      </main>
    </div>
  );
}

function Folders() {
  const place = useRouteParams();
  const folders = foldersOf(useLibrary().data?.drawings ?? []);
  if (!folders.length) return null;
  return (
    <section className="folders">
      <h2>{library.folders}</h2>
      <ul>
        {folders.map(([folder, count]) => (
          <Item
            key={folder}
            to={{ folder }}
            icon={Folder}
            label={folder}
            isCurrent={folder === place.folder}
          >
            <span className="small muted">{count}</span>
          </Item>
        ))}
      </ul>
    </section>
  );
}

interface ItemProps {
  to: RouteParams;
  icon: LucideIcon;
  label: string;
  isCurrent: boolean;
  children: ReactNode;
}

function Item({ to, icon: Icon, label, isCurrent, children }: ItemProps) {
  return (
    <li>
      <Link to={to} className="row" aria-current={isCurrent ? "page" : undefined}>
        <Icon />
        <span className="grow truncate">{label}</span>
        {children}
      </Link>
    </li>
  );
}
