import type { JSX } from "preact";
import type { Status } from "../../../src/client/net/status.ts";
import type { Visit } from "../visit.ts";
import { CopyLink } from "./copy-link.tsx";
import { Tools } from "./tools.tsx";

const STATES: Readonly<Record<Status["state"], string>> = {
  connecting: "Connecting…",
  playing: "Connected",
  reconnecting: "Reconnecting…",
  updating: "Updating…",
  asleep: "Asleep",
  ended: "Disconnected",
};

export function Bar({ visit }: { visit: Visit }): JSX.Element {
  const { state } = visit.status.value;
  const game = visit.showing.value?.view.game;
  return (
    <header class="bar">
      <h1>
        <span class="game">{game?.name}</span> <span class="code">{visit.code}</span>
      </h1>
      <CopyLink visit={visit} />
      <p class={`connection ${state}`} role="status">
        <span>{STATES[state]}</span>
      </p>
      {game && <Tools visit={visit} />}
    </header>
  );
}
