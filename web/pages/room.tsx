import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { CODE_RULE, normalCode } from "../../src/base/room-code.ts";
import type { Status } from "../../src/client/client.ts";
import { reportHere } from "../buddies/index.tsx";
import { CopyLink } from "../room/copy-link.tsx";
import { Ended } from "../room/ended.tsx";
import { announcement, PhasePanel } from "../room/phases.tsx";
import { panelProps } from "../room/picks.tsx";
import { Standings } from "../room/scoreboard.tsx";
import { Standby } from "../room/standby.tsx";
import { Surface } from "../room/surface.tsx";
import { Panels, Tools } from "../room/tools.tsx";
import { Visit } from "../room/visit.ts";
import type { Site } from "../site.ts";

const STATES: Readonly<Record<Status["state"], string>> = {
  connecting: "Connecting…",
  playing: "Connected",
  reconnecting: "Reconnecting…",
  updating: "Updating…",
  asleep: "Asleep",
  ended: "Disconnected",
};

export function RoomPage({ site, typedCode }: { site: Site; typedCode: string }): JSX.Element {
  const code = normalCode(typedCode);
  if (!code) return <Ended why="unknown-room" reason={CODE_RULE} />;
  return <Room site={site} code={code} />;
}

function Room({ site, code }: { site: Site; code: string }): JSX.Element {
  const [visit] = useState(() => new Visit(site, code));
  useEffect(() => () => visit.end(), [visit]);
  const status = visit.status.value;
  if (status.state === "ended") return <Ended {...status} />;
  return <Playing visit={visit} />;
}

function Playing({ visit }: { visit: Visit }): JSX.Element {
  const { state } = visit.status.value;
  const showing = visit.showing.value && { visit, ...visit.showing.value };
  const name = showing?.view.game.name;
  useEffect(() => {
    if (name) document.title = `${name} · Edgecade`;
  }, [name]);
  const [me, game] = [visit.role.value?.name, showing?.view.game.id];
  useEffect(() => {
    if (me && game) reportHere({ name: me, game, room: visit.code });
  }, [me, game, visit]);
  useEffect(() => () => reportHere({}), []);
  const inPlay = showing?.scene.phase === "playing" || showing?.scene.phase === "countdown";
  return (
    <main class="room">
      <Surface visit={visit} />
      <header class="bar">
        <h1>
          <span class="game">{name}</span> <span class="code">{visit.code}</span>
        </h1>
        <CopyLink visit={visit} />
        <p class={`connection ${state}`} role="status">
          <span>{STATES[state]}</span>
        </p>
        {showing && <Tools visit={visit} />}
      </header>
      {showing && inPlay && (
        <>
          <Standings {...showing} />
          <div class="hud">{showing.view.Hud && <showing.view.Hud {...panelProps(showing)} />}</div>
        </>
      )}
      {showing && <PhasePanel {...showing} />}
      <Standby visit={visit} />
      {showing && <Panels {...showing} />}
      <p class="unseen" aria-live="polite">
        {showing && announcement(showing)}
      </p>
      <p class="notice" role="status">
        {visit.notice.value}
      </p>
    </main>
  );
}
