import { median, RUN_SECONDS, RUNS, titled } from "../live/figures.ts";
import { running, runningGalaxy } from "../matches/index.ts";
import { compare } from "../rivals/compare.ts";

/** The runs are stretches of one match, and a run's figure is that of its median second. */
function rows(title, match, { warmUp, seconds, atLeast }) {
  // A virtual room checks every write for mistakes, and a deployed one does not.
  match.room.match.ruleset.valueChecks = undefined;
  const { work } = compare(match, { warmUp, seconds: RUNS * seconds });
  const runs = Array.from({ length: RUNS }, (_, i) => work.slice(i * seconds, (i + 1) * seconds));
  const sides = (name, ms, target) => {
    const each = (side) => runs.map((run) => median(run.map((second) => ms(second[side]))));
    const [ours, theirs] = [each("ours"), each("theirs")];
    return [
      [`${name}, Edgecade`, ours, "ms/s"],
      [`${name}, Colyseus`, theirs, "ms/s"],
      [`${name}, Colyseus over Edgecade`, theirs.map((it, i) => it / ours[i]), "times", target],
    ];
  };
  return titled(title, [
    ...sides("encoding alone", ({ encode }) => encode),
    ...sides("writes and encoding", ({ write, encode }) => write + encode, { atLeast }),
    ...sides("one client", ({ client }) => client),
  ]);
}

export default function () {
  // The warm-ups are long enough for both codecs to have been compiled.
  return [
    ...rows("Arena, 8 players", running("arena"), { warmUp: 60, seconds: RUN_SECONDS, atLeast: 1 }),
    ...rows("galaxy, 200 viewers", runningGalaxy(), { warmUp: 4, seconds: 5, atLeast: 3 }),
  ];
}
