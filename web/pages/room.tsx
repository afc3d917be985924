import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { CODE_RULE, normalCode } from "../../src/base/room-code.ts";
import type { Status } from "../../src/client/net/status.ts";
import { reportHere } from "../buddies/index.tsx";
import { Ended } from "../room/ended.tsx";
import { CopyLink } from "../room/panels/copy-link.tsx";
import { announcement, PhasePanel } from "../room/panels/phases.tsx";
import { panelProps } from "../room/panels/props.ts";
import { Standings } from "../room/panels/scoreboard.tsx";
import { Standby } from "../room/panels/standby.tsx";
import { Dialogs, Tools } from "../room/panels/tools.tsx";
import { Surface } from "../room/stage/surface.tsx";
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
  const room = visit.showing.value && { visit, ...visit.showing.value };
  const name = room?.view.game.name;
  useEffect(() => {
    if (name) document.title = `${name} · Edgecade`;
  }, [name]);
  const [me, game] = [visit.role.value?.name, room?.view.game.id];
  useEffect(() => {
    if (me && game) reportHere({ name: me, game, room: visit.code });
  }, [me, game, visit]);
  useEffect(() => () => reportHere({}), []);
  const inPlay = room?.scene.phase === "playing" || room?.scene.phase === "countdown";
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
        {room && <Tools visit={visit} />}
      </header>
      {room && inPlay && (
        <>
          <Standings {...room} />
          <div class="hud">{room.view.Hud && <room.view.Hud {...panelProps(room)} />}</div>
        </>
      )}
      {room && <PhasePanel {...room} />}
      <Standby visit={visit} />
      {room && <Dialogs {...room} />}
      <p class="unseen" aria-live="polite">
        {room && announcement(room)}
      </p>
      <p class="notice" role="status">
        {visit.notice.value}
      </p>
    </main>
  );
}
