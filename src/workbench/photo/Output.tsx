import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { request } from "../api/client.ts";
import type { PhotoImport } from "../api/types.ts";
import { Segmented } from "../ui/controls.tsx";
import { Loaded, Picture } from "../ui/states.tsx";
import { t } from "./messages.ts";
import { fileAddress, fileOf } from "./runs.ts";

/** The drawing and the CSV as they stood after a step, and what was said in it. */
export function Output({ run, shown }: { run: PhotoImport; shown: number }) {
  const [chosen, setChosen] = useState("");
  const sofar = run.steps.filter((step, index) => index <= shown && !step.discarded);
  const latest = (ending: string) => sofar.map((step) => fileOf(step, ending)).findLast(Boolean);
  const files = {
    picture: latest(".png"),
    table: latest(".csv"),
    answer: fileOf(run.steps[shown], "-answer.txt"),
    found: fileOf(run.steps[shown], "-problems.txt"),
  };
  const kinds = (Object.keys(files) as (keyof typeof files)[]).filter((kind) => files[kind]);
  const kind = kinds.find((each) => each === chosen) ?? kinds[0];
  const source = kind && fileAddress(run, files[kind]);
  return (
    <section className="stack tight">
      <div className="row">
        <span className="small muted grow">{t.output}</span>
        {kinds.length > 1 && (
          <Segmented
            label={t.output}
            value={kind as string}
            options={Object.fromEntries(kinds.map((each) => [each, t[each]]))}
            onChange={setChosen}
          />
        )}
      </div>
      {kind === "picture" ? (
        <Picture className="framed printed grow" src={source} alt={t.result} />
      ) : (
        <div className="photo-text grow">
          {source ? <Text source={source} /> : <p className="empty muted">{t.noOutput}</p>}
        </div>
      )}
    </section>
  );
}

function Text({ source }: { source: string }) {
  const query = useQuery({
    queryKey: ["photo output", source],
    queryFn: async () => (await request(source)).text(),
  });
  return (
    <Loaded query={query}>
      {(text) => <textarea readOnly wrap="off" aria-label={t.output} value={text} />}
    </Loaded>
  );
}
