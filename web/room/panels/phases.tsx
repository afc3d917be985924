// What lies over the game in each phase of a match.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { lazy } from "../../ui/lazy.tsx";
import { TakeSeat } from "./buttons.tsx";
import { CopyLink } from "./copy-link.tsx";
import type { RoomProps } from "./props.ts";
import { RoomButton } from "./room-button.tsx";
import { LISTED, Scoreboard } from "./scoreboard.tsx";
import { Picks } from "./view-parts.tsx";

/** The wait before following someone else: time to see what hit you, and perhaps to respawn. */
const LINGER_MS = 2500;

const Results = lazy(async () => (await import("./results.tsx")).Results);
const Verdict = lazy(async () => (await import("./results.tsx")).Verdict, { quiet: true });

export function PhasePanel(room: RoomProps): JSX.Element | null {
  const { scene } = room;
  switch (scene.phase) {
    case "waiting":
      return <Waiting {...room} />;
    case "countdown":
      return <Countdown scene={scene} />;
    case "playing":
      if (room.view.Screen || room.visit.client.play?.ruleset.avatarless)
        return scene.seat ? null : <Onlooking {...room} />;
      return scene.you ? null : <Watching {...room} />;
    case "results":
      return <Results {...room} />;
  }
}

export function Countdown({ scene }: Pick<RoomProps, "scene">): JSX.Element {
  return (
    <p class="countdown" role="timer">
      {scene.round > 1 && <small>Round {scene.round} </small>}
      {Math.max(1, Math.ceil(scene.secondsLeft ?? 0))}
    </p>
  );
}

/** What a screen reader says at each change of phase. */
export function announcement(room: RoomProps): string | JSX.Element {
  switch (room.scene.phase) {
    case "waiting":
      return "";
    case "countdown":
      return room.scene.round > 1 ? `Round ${room.scene.round}. Get ready.` : "Get ready.";
    case "playing":
      return "The match is on.";
    case "results":
      return <Verdict {...room} />;
  }
}

function Waiting(room: RoomProps): JSX.Element {
  const { visit, view, scene } = room;
  const role = visit.role.value;
  const alone = scene.seated === 1 && (role?.bots ?? 0) > 0;
  let outlook = role?.host
    ? "Send the link to your friends, then start."
    : "Waiting for the host to start.";
  if (scene.secondsLeft !== undefined) {
    const seconds = Math.ceil(scene.secondsLeft);
    outlook = scene.startable
      ? `Starting with bots in ${seconds} s.`
      : `Waiting ${seconds} s more for players.`;
  }
  return (
    <section class="panel sheet" aria-label="Waiting room">
      <h2>{view.game.name}</h2>
      {view.game.description && <p class="faint blurb">{view.game.description}</p>}
      <p>{outlook}</p>
      <Scoreboard view={view} scene={scene} leaders={LISTED} />
      <Picks {...room} />
      <div class="actions">
        <CopyLink visit={visit} />
        <TakeSeat visit={visit} />
        {role?.host && (
          <RoomButton
            visit={visit}
            label={alone ? "Play with bots" : "Start"}
            class="primary"
            disabled={!scene.startable}
            send={(client) => client.start()}
          />
        )}
      </div>
    </section>
  );
}

/** For whoever has no seat, where there is nobody to follow. */
function Onlooking({ visit }: RoomProps): JSX.Element {
  return (
    <section class="panel watching" aria-label="Watching">
      <p>
        Watching
        {!visit.role.value?.watching && <small>You will get a seat as soon as there is one.</small>}
      </p>
      <TakeSeat visit={visit} />
    </section>
  );
}

/** For whoever has no avatar: too late, out of the match, or in a full room. */
function Watching({ visit, scene }: RoomProps): JSX.Element | null {
  const followNext = (): void => {
    const { seats = [], focus } = visit.showing.peek()?.scene ?? {};
    const others = seats.filter((seat) => seat.id !== scene.seat?.id);
    // A big room sends its leaders' seats, but a distant avatar only once it is followed.
    const inPlay = others.filter((seat) => seat.avatar);
    const choices = inPlay.length > 1 || others.length === 0 ? inPlay : others;
    const next =
      choices[(choices.findIndex(({ id }) => id === visit.client.following) + 1) % choices.length];
    if (next && next.id !== focus?.owner?.id) visit.client.follow(next.id);
  };
  const lost = !scene.focus;
  useEffect(() => {
    if (!lost) return undefined;
    if (!scene.seat) followNext();
    const timer = setInterval(followNext, LINGER_MS);
    return () => clearInterval(timer);
  }, [lost]);

  const watching = visit.role.value?.watching;
  const rematch = scene.startable && visit.role.value?.host;
  if (lost && scene.seat && !rematch) return null;
  return (
    <section class="panel watching" aria-label="Watching">
      <p>
        Watching <bdi>{scene.focus?.owner?.name}</bdi>
        {!scene.seat && !watching && <small>You will get a seat as soon as there is one.</small>}
      </p>
      <button type="button" onClick={followNext}>
        Next player
      </button>
      <TakeSeat visit={visit} />
      {rematch && (
        <RoomButton
          visit={visit}
          label="Rematch"
          class="primary"
          send={(client) => client.start()}
        />
      )}
    </section>
  );
}
