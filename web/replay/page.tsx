import "./replay.css";
import type { JSX } from "preact";
import { useLoad } from "../asking/hooks.ts";
import { LoadProblem } from "../asking/load-problem.tsx";
import type { Site } from "../site.ts";
import { Message } from "../ui/message.tsx";
import { loadReplay } from "./load.ts";
import { Watching } from "./watching.tsx";

export function ReplayPage({ site, id }: { site: Site; id: string }): JSX.Element {
  const loading = useLoad(() => loadReplay(site, id));
  const { value, refusal } = loading;
  if (value && "scenes" in value) return <Watching id={id} {...value} />;
  if (value) {
    return (
      <Message mood={value.mood} title={value.title}>
        <p>{value.text}</p>
      </Message>
    );
  }
  if (!refusal) return <p class="faint loading">Loading…</p>;
  return (
    <Message mood="lost" title="The replay could not be loaded">
      <LoadProblem {...loading} />
    </Message>
  );
}
