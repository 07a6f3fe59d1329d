/** The live log of tool calls from every source. */

import { useQuery } from "@tanstack/react-query";
import { Check, CircleAlert, Radio } from "lucide-react";
import { useState } from "react";
import { get } from "../../api/client.ts";
import type { Call } from "../../api/types.ts";
import { Badge, Time } from "../../ui/controls.tsx";
import { Empty, Loaded, Notice } from "../../ui/states.tsx";
import { inspectorMessages as t } from "./messages.ts";

export const milliseconds = (time: number) => `${time.toFixed(time < 10 ? 1 : 0)} ms`;

export function Calls() {
  const [onlyFailures, setOnlyFailures] = useState(false);
  const query = useQuery({
    queryKey: ["call"],
    queryFn: () => get("/api/calls"),
  });
  return (
    <div className="panel-body stack">
      <Loaded query={query}>
        {({ calls }) =>
          calls.length ? (
            <>
              <label className="row small">
                <input
                  type="checkbox"
                  checked={onlyFailures}
                  onChange={(event) => setOnlyFailures(event.target.checked)}
                />
                {t.onlyFailures}
              </label>
              <ul className="tool-list">
                {calls
                  .filter(({ error }) => error || !onlyFailures)
                  .map((call) => <CallView key={call.id} call={call} />)
                  .reverse()}
              </ul>
            </>
          ) : (
            <Empty icon={Radio} title={t.noCalls} text={t.noCallsText} />
          )
        }
      </Loaded>
    </div>
  );
}

function CallView({ call: { tool, actor, error, ...call } }: { call: Call }) {
  return (
    <li>
      <details>
        <summary className="logged-call" data-tone={error ? "error" : "success"}>
          {error ? <CircleAlert /> : <Check />}
          <div className="grow">
            <code>{tool}</code>
            <div className="small muted truncate">
              {actor.name} · <Time at={call.at} />
            </div>
          </div>
          <Badge tone={actor.kind === "agent" ? "accent" : "neutral"}>{actor.via}</Badge>
          <span className="small muted">{milliseconds(call.duration_ms)}</span>
        </summary>
        <div className="stack tight">
          {error && <Notice tone="error">{`${error.code}: ${error.message}`}</Notice>}
          <pre className="json">{JSON.stringify(call.arguments, null, 2)}</pre>
        </div>
      </details>
    </li>
  );
}
