/** Who did what: for the whole project on its own page, and for one drawing in a panel. */

import { useInfiniteQuery } from "@tanstack/react-query";
import { Activity as ActivityIcon } from "lucide-react";
import { get } from "../api/client.ts";
import type { ActivityEntry } from "../api/types.ts";
import { common, lookUp } from "../app/i18n.ts";
import { roles } from "../app/messages.ts";
import { Link } from "../app/route.tsx";
import { Avatar, Badge, Button, Time } from "../ui/controls.tsx";
import { Column, Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { actionNames, t } from "./messages.ts";
import "./activity.css";

const PAGE_SIZE = 100;

export function ActivityPage() {
  return (
    <Page title={t.activity}>
      <Column>
        <ActivityList />
      </Column>
    </Page>
  );
}

export function ActivityList({ drawing }: { drawing?: string }) {
  const query = useInfiniteQuery({
    queryKey: ["activity", drawing],
    queryFn: async ({ pageParam: before }) =>
      (await get("/api/activity", { drawing, before })).activity,
    initialPageParam: 0,
    getNextPageParam: (page) => page[PAGE_SIZE - 1]?.id,
    select: ({ pages }) => pages.flat(),
  });
  return (
    <Loaded query={query}>
      {(activity) =>
        activity.length ? (
          <>
            <ol className="activity" aria-label={t.activity}>
              {activity.map((entry) => (
                <Row key={entry.id} entry={entry} linked={!drawing} />
              ))}
            </ol>
            {query.hasNextPage && (
              <Button busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
                {common.earlier}
              </Button>
            )}
          </>
        ) : (
          <Empty icon={ActivityIcon} title={t.empty} text={t.emptyText} />
        )
      }
    </Loaded>
  );
}

function Row({
  entry: { actor, action, drawing, detail, at },
  linked,
}: {
  entry: ActivityEntry;
  linked: boolean;
}) {
  return (
    <li>
      <Avatar name={actor.name} agent={actor.kind === "agent"} />
      <div className="grow">
        <strong>{actor.name}</strong>{" "}
        {actor.kind === "agent" && <Badge tone="accent">{common.agent}</Badge>}{" "}
        {lookUp(actionNames, action)}
        <div className="small muted">
          {linked && drawing && (
            <>
              <Link to={{ drawing }} className="link">
                {drawing}
              </Link>
              {" · "}
            </>
          )}
          {detail && `${action === "join" ? lookUp(roles, detail) : detail} · `}
          <Time at={at} />
        </div>
      </div>
    </li>
  );
}
