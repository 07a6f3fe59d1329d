/** Placeholders for empty, loading and failed content, and notices and pictures. */

import type { UseQueryResult } from "@tanstack/react-query";
import {
  CircleAlert,
  CircleCheck,
  CloudOff,
  ImageOff,
  Info,
  LoaderCircle,
  type LucideIcon,
  TriangleAlert,
} from "lucide-react";
import { Component, type ReactNode, useState } from "react";
import { failedWith } from "../api/client.ts";
import { withKey } from "../api/key.ts";
import { common } from "../app/i18n.ts";
import { Button, type Tone } from "./controls.tsx";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  text?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, text, children }: EmptyProps) {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {text && <p>{text}</p>}
      {children && <div className="row">{children}</div>}
    </div>
  );
}

export function Loading() {
  return (
    <div className="empty loading" role="progressbar" aria-label={common.loading}>
      <span className="muted">
        <LoaderCircle className="spin" />
      </span>
    </div>
  );
}

function Failure({ error, retry }: { error: Error; retry(): void }) {
  // Such a query is repeated until it succeeds.
  if (failedWith(error, "unreachable")) {
    return <Empty icon={CloudOff} title={common.offline} text={common.offlineText} />;
  }
  return (
    <Empty icon={CircleAlert} title={common.failed} text={error.message}>
      <Button onClick={retry}>{common.retry}</Button>
    </Empty>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}

/** Shows a query's data, even when refreshing it has failed. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failure error={query.error} retry={() => query.refetch()} /> : <Loading />;
}

export const TONE_ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  info: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  error: CircleAlert,
};

interface NoticeProps {
  tone: Tone;
  icon?: LucideIcon;
  actions?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone, icon: Icon = TONE_ICONS[tone], actions, children }: NoticeProps) {
  return (
    <div className="notice" data-tone={tone} role={tone === "error" ? "alert" : "note"}>
      <Icon />
      <div className="grow">{children}</div>
      {actions && <div className="row wrap">{actions}</div>}
    </div>
  );
}

interface PictureProps {
  src: string | undefined;
  alt?: string;
  className?: string;
}

/** A diagram, fitted into a box whose size the class gives. */
export function Picture({ src, alt = "", className = "" }: PictureProps) {
  const [broken, setBroken] = useState<string>();
  return (
    <div className={`picture ${className}`}>
      {src && src === broken && (
        <span className="undrawn">
          <ImageOff />
          <span>{common.undrawn}</span>
        </span>
      )}
      {src && src !== broken && (
        <img
          src={src.startsWith("/api/") ? withKey(src) : src}
          alt={alt}
          loading="lazy"
          decoding="async"
          onError={() => setBroken(src)}
        />
      )}
    </div>
  );
}

export function Figure({ caption, src }: { caption: string; src: string | undefined }) {
  return (
    <figure className="stack tight grow">
      <figcaption className="small muted">{caption}</figcaption>
      <Picture className="framed grow" src={src} alt={caption} />
    </figure>
  );
}

/** Keeps a fault in one part of the screen from blanking the rest. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    return error ? <Failure error={error} retry={() => location.reload()} /> : this.props.children;
  }
}
