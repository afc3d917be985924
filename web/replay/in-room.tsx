// What a room shows of its replays. None of it is needed to start playing, so it is loaded later.

import "./in-room.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { clock } from "../../src/base/clock.ts";
import { CLIP_SECONDS } from "../../src/replay/limits.ts";
import type { ReplayListing } from "../../src/wire/replays.ts";
import { AskButton } from "../asking/button.tsx";
import { useLoad } from "../asking/hooks.ts";
import { LoadProblem } from "../asking/load-problem.tsx";
import { copyText } from "../clipboard.ts";
import type { RoomProps } from "../room/panels/props.ts";
import type { Visit } from "../room/visit.ts";
import { server } from "../server.ts";
import { Problem } from "../ui/problem.tsx";
import { whoCanSee } from "./words.ts";

/** In the results, once that match's replay is stored. */
export function ResultLinks({ visit, scene }: RoomProps): JSX.Element | null {
  const { match, latest, guarded } = visit.replays.value ?? {};
  if (!latest || match !== scene.result?.id) return null;
  return (
    <div class="replay-links">
      <Links visit={visit} id={latest} watch="Watch the replay" about="the replay" />
      <small>
        It shows the players' names to{" "}
        {guarded ? "those who may enter this room" : "anyone with its link"}.
      </small>
    </div>
  );
}

export function Replays({ visit }: RoomProps): JSX.Element {
  const { clips, latest, clip, problem: failure } = visit.replays.value ?? {};
  const [problem, setProblem] = useState<string>();
  const listing = useLoad(() => server.replays(visit.code), `${latest} ${clip}`);
  const games = useLoad(() => server.games()).value;
  const nameOf = ({ game }: ReplayListing): string =>
    games?.find(({ id }) => id === game)?.name ?? game;
  return (
    <>
      {clips && (
        <AskButton
          label={`Save the last ${CLIP_SECONDS} s`}
          class="primary"
          request={() => visit.request((client) => client.clip())}
          onProblem={setProblem}
        />
      )}
      <Problem text={problem ?? failure} />
      <LoadProblem {...listing} />
      {listing.value?.length === 0 && <p>This room has none yet.</p>}
      <ul class="rows replay-list" aria-label="This room's replays" aria-live="polite">
        {listing.value?.map((replay) => {
          const title = `${nameOf(replay)}${replay.clip ? " clip" : ""}`;
          const details = detailsOf(replay);
          return (
            <li key={replay.id}>
              <p>
                {title} <small>{details}</small>
              </p>
              <div class="actions">
                <Links visit={visit} id={replay.id} watch="Watch" about={`${title}, ${details}`} />
              </div>
            </li>
          );
        })}
      </ul>
      <small>{whoCanSee(visit.replays.value)}</small>
    </>
  );
}

function detailsOf({ seconds, at }: ReplayListing): string {
  const when = at && new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return [clock(seconds * 1000), when].filter(Boolean).join(" · ");
}

interface LinksProps {
  readonly visit: Visit;
  readonly id: string;
  readonly watch: string;
  readonly about: string;
}

function Links({ visit, id, watch, about }: LinksProps): JSX.Element {
  const link = `${server.address}/w/${id}`;
  const copy = async (): Promise<void> =>
    visit.notify((await copyText(link)) ? "The replay's link is copied." : `The link is ${link}`);
  return (
    <>
      {/* In another tab, so that the player keeps their seat. */}
      <a class="watch" href={link} target="_blank" rel="noopener noreferrer">
        {watch}
      </a>
      <button type="button" aria-label={`Copy link to ${about}`} onClick={copy}>
        Copy link
      </button>
    </>
  );
}
