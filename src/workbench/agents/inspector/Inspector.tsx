/** What agents can do, what they have done, and how to let one in. */

import { SearchX } from "lucide-react";
import { useState } from "react";
import type { Tool } from "../../api/types.ts";
import { useStore } from "../../app/store.ts";
import { matchesQuery } from "../../library/entries.ts";
import { SearchBox, Segmented } from "../../ui/controls.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Snippet } from "../NoModel.tsx";
import { offered, TOOLSETS, useTools } from "../tools.ts";
import { SUPPORT } from "../WebMcp.tsx";
import { Calls } from "./Calls.tsx";
import { inspectorMessages as t, toolsets, views } from "./messages.ts";
import { Trial } from "./Trial.tsx";

export default function Inspector() {
  const [view, setView] = useState<keyof typeof views>("tools");
  const tools = useTools();
  return (
    <>
      <div className="inspector-views">
        <Segmented label={t.view} value={view} options={views} onChange={setView} />
      </div>
      {/* Hidden and not removed, so that a look at the log loses nothing that was typed. */}
      <div className="panel-body stack" hidden={view !== "tools"}>
        <Loaded query={tools}>{(all) => <Tools tools={all} />}</Loaded>
      </div>
      {view === "calls" && <Calls />}
      {view === "connect" && <Connect />}
    </>
  );
}

function Tools({ tools }: { tools: Tool[] }) {
  const [query, setQuery] = useState("");
  const [chosen, choose] = useState<Tool>();
  if (chosen) return <Trial tool={chosen} back={() => choose(undefined)} />;
  const found = tools.filter(({ name, description }) =>
    matchesQuery(`${name} ${description}`, query),
  );
  return (
    <>
      <SearchBox label={t.search} value={query} onChange={setQuery} />
      {!found.length && <Empty icon={SearchX} title={t.noMatch} />}
      {[...Map.groupBy(found, ({ toolset }) => toolset)].map(([toolset, members]) => (
        <section key={toolset} className="stack tight">
          <h3>{toolsets[toolset]}</h3>
          <ul className="tool-list">
            {members.map((tool) => (
              <li key={tool.name}>
                <button type="button" aria-label={tool.name} onClick={() => choose(tool)}>
                  <code>{tool.name}</code>
                  <div className="small muted truncate">{tool.description}</div>
                </button>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}

function Connect() {
  const chosen = useStore(offered);
  return (
    <div className="panel-body stack">
      <Snippet title={t.stdio} text="linework mcp" />
      <Snippet title={t.skills} text="linework skills install .claude/skills" />
      <div className="stack tight">
        <Snippet title={t.http} text={`${location.origin}/mcp`} />
        <p className="small muted">{t.token}</p>
      </div>
      <section className="stack tight inspector-section">
        <h3>{t.webMcp}</h3>
        <div className="row wrap">
          {TOOLSETS.map((toolset) => (
            <label key={toolset} className="row">
              <input
                type="checkbox"
                checked={chosen[toolset]}
                onChange={(event) => offered.set({ [toolset]: event.target.checked })}
              />
              {toolsets[toolset]}
            </label>
          ))}
        </div>
        <p className="small muted">{t[SUPPORT]}</p>
      </section>
      <section className="stack tight inspector-section">
        <h3>{t.documents}</h3>
        <div className="row">
          {["/openapi.json", "/webmcp.json"].map((path) => (
            <a key={path} className="link" href={path} target="_blank" rel="noreferrer">
              {path}
            </a>
          ))}
        </div>
      </section>
    </div>
  );
}
