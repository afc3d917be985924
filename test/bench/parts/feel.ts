import { MATCHES } from "../matches/index.ts";

const SECONDS = 20;
const ROUND_TRIPS_MS = [0, 100, 200, 300];
/** Each way, as a share of the round trip: 30 ms at 200. */
const JITTER = 0.15;

function measure(room) {
  const { players, ruleset } = room;
  const behind = [];
  for (const player of players) player.corrections.length = 0;
  const stop = room.clock.every(250, () => {
    for (const { scene } of players) {
      const other = scene.all(ruleset.avatar.name).find((avatar) => avatar !== scene.you);
      if (other) behind.push((room.server.room.nowTick - scene.tickOf(other)) * ruleset.tickMs);
    }
  });
  room.run(SECONDS * 1000);
  stop();
  const sizes = players.flatMap(({ corrections }) => corrections).sort((a, b) => a - b);
  return {
    perMinute: (sizes.length * 60) / SECONDS / players.length,
    p99: sizes[Math.ceil(sizes.length * 0.99) - 1] ?? 0,
    behindMs: behind.reduce((a, b) => a + b) / behind.length,
  };
}

export default function () {
  return Object.entries(MATCHES).flatMap(([game, match]) =>
    ROUND_TRIPS_MS.flatMap((roundTripMs) => {
      const { perMinute, p99, behindMs } = measure(
        match({ roundTripMs, jitterMs: roundTripMs * JITTER, fps: 30 }),
      );
      const title = `${game}, ${roundTripMs} ms`;
      return [
        { name: `${title}: corrections`, value: perMinute, unit: "/min" },
        { name: `${title}: their p99 size`, value: p99, unit: "units" },
        { name: `${title}: others drawn behind the server by`, value: behindMs, unit: "ms" },
      ];
    }),
  );
}
