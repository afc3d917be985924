// What lies over the game while the room is not running for this player, but may again.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { needsReload } from "../../asking/code.ts";
import { Mascot, type Mood } from "../../ui/brand.tsx";
import type { Visit } from "../visit.ts";
import { Leave } from "./buttons.tsx";

/** A blip in the connection is over before this, and shows nothing. */
const DELAY_MS = 800;

interface Wait {
  readonly mood: Mood;
  readonly title: string;
  readonly text: string;
  readonly action?: { readonly label: string; run(): void } | undefined;
}

function waitOf({ status, role, showing, client, views }: Visit): Wait | undefined {
  const problem = views.problem.value;
  if (problem) {
    const reload = { label: "Reload", run: () => location.reload() };
    return {
      mood: "lost",
      title: "The game could not be loaded",
      text: `${problem.message.replace(/\.?$/, ".")} This page keeps trying by itself.`,
      action: needsReload(problem) ? reload : undefined,
    };
  }
  const scene = showing.value?.scene;
  const redial = { label: "Try now", run: () => client.redial() };
  const now = status.value;
  switch (now.state) {
    case "connecting":
      return { mood: "busy", title: "Finding your room", text: "This usually takes a moment." };
    case "reconnecting":
      if (now.reason) {
        const title = "This page cannot get in";
        return { mood: "sorry", title, text: now.reason, action: redial };
      }
      return {
        mood: "busy",
        title: scene ? "The line dropped" : "The room is not answering",
        text: "Check your network. This page keeps trying by itself.",
        action: redial,
      };
    case "updating":
      return {
        mood: "busy",
        title: "A new version is arriving",
        text: "The room will carry on, usually within minutes.",
      };
    case "asleep":
      // The waiting room and the results have buttons of their own, and those wake the room.
      if (scene?.phase !== "playing" && scene?.phase !== "countdown") return undefined;
      return {
        mood: "asleep",
        title: now.reason ? "This server is resting" : "Paused while nobody plays",
        text: now.reason ?? "Everything is as it was left.",
        action: role.value?.watching
          ? { label: "Join in", run: () => client.setWatching(false) }
          : { label: "Play on", run: () => client.wake() },
      };
    default:
      return undefined;
  }
}

/** The panel that takes the place of the phase's own, while there is something to wait for. */
export function useStandby(visit: Visit): JSX.Element | undefined {
  const wait = waitOf(visit);
  const waiting = wait !== undefined;
  const [lasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = waiting ? setTimeout(() => setLasted(true), DELAY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [waiting]);
  if (!wait || !lasted) return undefined;
  const { mood, title, text, action } = wait;
  return (
    <section class="panel sheet standby" aria-labelledby="standby">
      <Mascot mood={mood} />
      <h2 id="standby">{title}</h2>
      <p class="faint">{text}</p>
      <div class="actions">
        <Leave />
        {action && (
          <button type="button" class="primary" onClick={action.run}>
            {action.label}
          </button>
        )}
      </div>
    </section>
  );
}
