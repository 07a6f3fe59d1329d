import type { ReactNode } from "react";
import { useTitle } from "../app/hooks.ts";

interface PageProps {
  title: string;
  count?: number;
  actions?: ReactNode;
  children: ReactNode;
}

/** The layout of a page beside the sidebar. */
export function Page({ title, count, actions, children }: PageProps) {
  useTitle(title);
  return (
    <>
      <header className="page-header row">
        <h1 className="truncate">{title}</h1>
        <span className="muted grow">{count?.toLocaleString()}</span>
        {actions}
      </header>
      {children}
    </>
  );
}

/** A page's content as one scrolling column of reading width. */
export function Column({ intro, children }: { intro?: string; children: ReactNode }) {
  return (
    <div className="page-scroll">
      <div className="column stack">
        {intro && <p className="muted">{intro}</p>}
        {children}
      </div>
    </div>
  );
}
