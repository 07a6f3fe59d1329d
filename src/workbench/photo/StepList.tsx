import { Circle, CircleCheck, CircleSlash, LoaderCircle, TriangleAlert } from "lucide-react";
import type { PhotoImport, Step } from "../api/types.ts";
import { stepTitles, t } from "./messages.ts";
import { STEP_NAMES } from "./runs.ts";

interface StepListProps {
  run: PhotoImport;
  shown: number;
  onChoose(index: number): void;
}

/** The steps taken, each of which shows its output, and those still to come. */
export function StepList({ run, shown, onChoose }: StepListProps) {
  const reached = Math.max(-1, ...run.steps.map(({ name }) => STEP_NAMES.indexOf(name)));
  return (
    <ol className="photo-steps" aria-label={t.steps}>
      {run.steps.map((step, index) => (
        <li key={`${step.name} ${step.attempt}`}>
          <button type="button" aria-current={index === shown} onClick={() => onChoose(index)}>
            <Mark step={step} />
            <span className="grow">
              <strong>
                {stepTitles[step.name] + (step.attempt > 1 ? ` (${step.attempt})` : "")}
              </strong>
              <span className="small muted">{summary(step)}</span>
            </span>
          </button>
        </li>
      ))}
      {STEP_NAMES.slice(run.running ? reached + 1 : Infinity).map((name) => (
        <li key={name}>
          <div className="muted">
            <Circle />
            <span className="grow">
              {stepTitles[name]}
              {name === "repair" && <span className="small">{t.ifNeeded}</span>}
            </span>
          </div>
        </li>
      ))}
    </ol>
  );
}

function Mark({ step }: { step: Step }) {
  if (step.state === "running") return <LoaderCircle className="spin" data-tone="accent" />;
  if (step.state === "stopped") return <CircleSlash data-tone="warning" />;
  if (step.problems || step.discarded) return <TriangleAlert data-tone="warning" />;
  return <CircleCheck data-tone="success" />;
}

function summary({ name, state, lines, changes, discarded, problems }: Step): string {
  if (state === "stopped") return t.stopped;
  if (name === "prepare") return state === "done" ? t.prepared : "";
  if (name === "convert") return state === "done" ? t.problems(problems) : "";
  if (state === "running") return lines ? t.lines(lines) : t.waiting;
  if (discarded) return t.discarded;
  if (name === "read") return t.rows(changes);
  return t.changed(changes) + (problems ? ` · ${t.problems(problems)}` : "");
}
