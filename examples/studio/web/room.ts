// A stay in one room: the controls, the frame loop and what lies over the meadow.

import type { Headless, Scene } from "edgecade/client";
import { type Control, type Devices, takeInput, WASD_OR_ARROWS } from "edgecade/input";
import { type Fireflies, game } from "../src/game.ts";
import type { Meadow } from "./meadow.ts";
import { byId, type Rank, showProblem, showRanks, write } from "./page.ts";

/** With ?debug, the console and browser tests can read `window.scene`. */
const DEBUG = new URLSearchParams(location.search).has("debug");

const CONTROLS: Control<Fireflies>[] = [
  { type: "direction", label: "Move", x: "x", y: "y", keys: WASD_OR_ARROWS },
  { type: "button", label: "Dash", field: "dash", keys: ["Space"] },
];

/** Resolves when the player leaves, or with the reason when the room ends the stay. */
export async function visit(player: Headless<Fireflies>, meadow: Meadow): Promise<string> {
  const devices = takeInput(byId("meadow"), {
    game,
    controls: CONTROLS,
    onInput: (input, drifting) => player.setInput(input, drifting),
    onStart: () => byId("start").hidden || byId("start").click(),
  });
  const removePads = followDevice(devices);
  let shown = "";
  meadow.source = () => {
    const scene = player.scene();
    if (!scene) return undefined;
    devices.poll(scene);
    if (DEBUG) Object.assign(window, { scene });
    const board = boardOf(player, scene);
    if (JSON.stringify(board) !== shown) showBoard(board);
    shown = JSON.stringify(board);
    return scene;
  };
  byId("start").onclick = async () => {
    const answer = await player.start();
    if (!answer.ok) showProblem(answer.reason);
  };
  showBoard({ headline: "Finding the clearing…", clock: "", ranks: [], start: "" });
  showScreen("room");

  const reason = await new Promise<string>((resolve) => {
    byId("leave").onclick = () => resolve("");
    player.subscribe(({ status }) => {
      if (status.state === "ended") resolve(status.reason);
    });
  });
  void player.leave();
  meadow.source = undefined;
  removePads();
  devices.stop();
  showScreen("home");
  return reason;
}

function showScreen(id: "home" | "room"): void {
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== id;
}

/** Shows pads to someone who is touching, and help to anyone else. Returns what takes the pads away. */
function followDevice(devices: Devices<Fireflies>): () => void {
  let pads: (() => void)[] = [];
  const removePads = (): void => {
    for (const remove of pads.splice(0)) remove();
  };
  devices.subscribe(() => {
    const touching = devices.latest === "touch";
    if (!touching) removePads();
    else if (pads.length === 0)
      pads = (["left", "right"] as const).map((it) => devices.showPads(byId(`${it}-thumb`), it));
    const lines = devices.help.map(
      ({ label, ways }) => `${label}: ${ways.map((keys) => keys.join("")).join(" or ")}`,
    );
    write("help", touching ? "" : lines.join("\n"));
  });
  return removePads;
}

interface Board {
  /** With one, the board is a card in the middle. */
  readonly headline: string;
  readonly clock: string;
  readonly ranks: readonly Rank[];
  /** The label of the host's button, if there is one. */
  readonly start: string;
}

function boardOf(player: Headless<Fireflies>, scene: Scene<Fireflies>): Board {
  const { phase, seats, result, secondsLeft } = scene;
  const standings =
    result?.standings ??
    seats
      .map((seat) => ({ seat, place: 1 + seats.filter((it) => it.score > seat.score).length }))
      .sort((a, b) => a.place - b.place);
  const played = (scene.tick - scene.phaseStart) / scene.tickRate;
  const left = phase === "playing" ? Math.max(0, scene.config.seconds - played) : secondsLeft;
  const mayStart = player.role?.host && player.startable;
  return {
    headline: headlineOf(player, scene),
    clock: left === undefined ? "" : `${Math.ceil(left)}`,
    ranks: standings.map(({ seat: { name, colour, score }, place }) => ({
      place,
      name,
      colour,
      score,
    })),
    start: mayStart ? (phase === "results" ? "Play again" : "Start") : "",
  };
}

function headlineOf({ status }: Headless<Fireflies>, { phase, result }: Scene<Fireflies>): string {
  if (status.state === "reconnecting" || status.state === "updating") return "Reconnecting…";
  if (phase === "waiting") return "Waiting for lanterns";
  if (!result) return status.state === "asleep" ? "Paused. Move to play on." : "";
  const winners = result.standings.filter(({ place }) => place === 1);
  return winners.length === 1 ? `${winners[0].seat.name} wins` : "It is a tie";
}

function showBoard({ headline, clock, ranks, start }: Board): void {
  write("headline", headline);
  write("clock", clock);
  write("start", start);
  showRanks("scores", ranks);
  byId("start").hidden = !start;
  byId("board").classList.toggle("card", headline !== "");
}
