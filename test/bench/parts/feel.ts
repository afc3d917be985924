import { feel, SOCCER_QUESTIONS, shotsAtKeeper } from "../../support/feel.ts";
import { MATCHES } from "../matches/index.ts";
import { HAZARDS, platformerMatch } from "../matches/platformer.ts";
import { bullets } from "./aim.ts";

const ROUND_TRIPS_MS = [0, 100, 200, 300];
/** Each way, as a share of the round trip: 30 ms at 200. */
const JITTER = 0.15;
const PLAY = { seeds: [11, 12, 13], seconds: 30 };

const line = (roundTripMs) => ({ roundTripMs, jitterMs: roundTripMs * JITTER });

/** What each game's players would most mind being shown wrongly. */
const CLAIMS = {
  arena: ["hit"],
  soccer: ["player.hasBall", "steal", "tackle", "kick", "ball in goal"],
  platformer: ["hurt", "stomped"],
  spacewar: ["exploded", "ship.gone"],
};

function untruths(title, felt, names) {
  return names.flatMap((name) => {
    const { shown, untrue, missed } = felt.tally(name);
    return [
      { name: `${title}: ${name}, shown and untrue`, value: untrue, unit: `of ${shown}` },
      ...(missed > 0 ? [{ name: `${title}: ${name}, never shown`, value: missed, unit: "" }] : []),
    ];
  });
}

function reference(game) {
  const felt = feel((seed) => MATCHES[game](line(200), { seed }), {
    ...PLAY,
    questions: game === "soccer" ? SOCCER_QUESTIONS : {},
  });
  const row = (name, value, unit) => ({ name: `${game}: ${name}`, value, unit });
  return [
    ...[0, 1, 4, 16].map((size) =>
      row(`corrections over ${size}`, felt.correctionsPerMinute(size), "/min"),
    ),
    row(`their p99 size, of ${felt.corrections}`, felt.p99, "units"),
    row("others drawn behind the server by", felt.behindMs, "ms"),
    row("jumps of each other player", felt.jumpsPerMinute, "/min"),
    row("payload down", felt.bytesPerSecond, "B/s"),
    ...untruths(game, felt, CLAIMS[game]),
  ];
}

/** How corrections grow with the round trip, from a shorter run of each. */
export function curve(games = Object.keys(MATCHES)) {
  return games.flatMap((game) =>
    ROUND_TRIPS_MS.flatMap((roundTripMs) => {
      const open = (seed) => MATCHES[game]({ ...line(roundTripMs), fps: 30 }, { seed });
      const felt = feel(open, { seeds: [1], seconds: 20 });
      const title = `${game}, ${roundTripMs} ms`;
      return [
        { name: `${title}: corrections`, value: felt.correctionsPerMinute(), unit: "/min" },
        { name: `${title}: their p99 size`, value: felt.p99, unit: "units" },
        { name: `${title}: others drawn behind the server by`, value: felt.behindMs, unit: "ms" },
      ];
    }),
  );
}

export function setPieces() {
  const open = (seed) => platformerMatch(line(200), { seed, players: 4, map: HAZARDS });
  const shots = feel((seed) => shotsAtKeeper(line(200), seed), {
    ...PLAY,
    seconds: 60,
    questions: SOCCER_QUESTIONS,
  });
  return [
    ...untruths("pits and spikes, 200 ms", feel(open, PLAY), ["hurt", "runner.respawnTicks"]),
    ...untruths("shots at a keeper, 200 ms", shots, ["ball in goal"]),
  ];
}

export const soccer = () => reference("soccer");
export const platformer = () => reference("platformer");

export default () => [
  ...Object.keys(MATCHES).flatMap(reference),
  ...setPieces(),
  ...curve(),
  ...bullets(),
];
