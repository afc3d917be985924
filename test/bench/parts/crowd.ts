// A crowded galaxy. Two cores cannot hold every end of 2,000 sockets at once, so it is shown in pieces.

import { setTimeout as pause } from "node:timers/promises";
import { sharesFor } from "../../../src/relay/limits.ts";
import { capacityOf } from "../../../src/room/people/admission.ts";
import { median, QUICK, quantile, RUN_SECONDS, repeated, titled } from "../live/figures.ts";
import { GALAXY, observe, withRooms } from "../live/party.ts";
import { watchCpu } from "../live/processes.ts";
import { withRealRelays, withRelaysHere } from "../live/relays.ts";
import { withWorkerd } from "../live/workerd.ts";
import { crowdThroughKills } from "../matches/crowd.ts";

const SHIPS = QUICK ? 300 : 2000;
const SETTLE_MS = 3000;
const PROBE_EVERY_MS = 47;
/** With no pause before a respawn, every seat's ship is in flight. */
const vars = { GAME_CONFIG: { spacewar: { galaxy: { respawnMs: 0 } } } };

/** BENCH_HUMANS=1200,1500 tries other sizes. */
const sizes = (...usual) =>
  process.env.BENCH_HUMANS?.split(",").map(Number) ?? (QUICK ? [100] : usual);
const withRoom = (use) => withWorkerd({ entry: "apart.js", vars }, use);

/** Grows one galaxy through those sizes, and calls `measure` several times at each. */
function grow(server, open, steps, measure, bots = SHIPS - 1) {
  return withRooms(server, async (openRoom) => {
    // Each human after the first replaces a bot, so the number of ships stays the same.
    const room = await openRoom({ ...GALAXY, open }, 1, { bots });
    const results = [];
    for (const humans of steps(room)) {
      await room.fill(humans);
      // Adding up a run holds this process for a second, and what arrives meanwhile would look late in the next.
      const runs = await repeated(() => pause(SETTLE_MS).then(() => measure(room)));
      const each = (read) => runs.map(read);
      results.push({ humans, each, refused: room.refusals.length });
    }
    return results;
  });
}

function playLines({ each, refused }, target) {
  return [
    ["ticks on time", each((it) => it.ticksOnTime), "%", target],
    ["frames on time", each((it) => it.framesOnTime), "%"],
    ["tick rate", each((it) => it.ticksPerSecond), "/s"],
    ["frames for each player", each((it) => it.sendRate), "/s", { atLeast: 10 }],
    ["dropped or refused", each((it) => it.dropped + refused), "", { atMost: 0 }],
    ["failed checksums, in the real clients", each((it) => it.mismatches), "", { atMost: 0 }],
    ["messages from players", each((it) => it.messagesUp), "/s"],
    ["room's thread", each((it) => it.server.main), "% core"],
    ["room kept waiting for a core", each((it) => it.server.starved), "%"],
    ["load generator", each((it) => it.generator.cpu), "% core"],
  ];
}

/** Every player is the real client, and the room and its relays are real, but time and the network are not. */
export function virtual() {
  const seen = crowdThroughKills(SHIPS);
  return titled(`${SHIPS} players in virtual time`, [
    ["relays", seen.relays, ""],
    ["most messages to the room in a second of play", seen.roomRate, "/s", { atMost: 1000 }],
    ["most to any relay", seen.relayRate, "/s", { atMost: 1000 }],
    ["a relay is killed: its players", seen.behindKilled, ""],
    ["a relay is killed: those who redial", seen.redialled, "", { atMost: seen.behindKilled }],
    ["the room is killed: all are back in", seen.killBackMs / 1000, "s", { atMost: 15 }],
    ["a deploy: all are back in", seen.deployBackMs / 1000, "s", { atMost: 15 }],
    ["most messages to the room in a second of those", seen.rushRate, "/s"],
    ["seats lost", seen.seatsLost, "", { atMost: 0 }],
    ["failed checksums", seen.mismatches, "", { atMost: 0 }],
  ]);
}

/** The real room, alone in its workerd. */
export async function room() {
  const steps = await withRoom((server) =>
    withRelaysHere(server, (open, traffic) =>
      grow(
        server,
        open,
        () => sizes(1250, 2000),
        async (galaxy) => {
          const before = traffic.batches;
          const seen = await observe(server, [galaxy], RUN_SECONDS);
          const direct = galaxy.players.filter(({ tap }) => !tap.socket.relayed);
          const own = direct.reduce((total, { tap }) => total + tap.up.length, 0);
          return { ...seen, incoming: ((traffic.batches - before + own) * 1000) / seen.ms };
        },
      ),
    ),
  );
  return steps.flatMap((step) =>
    titled(`the room, with ${step.humans} humans`, [
      ...playLines(step, { atLeast: 99 }),
      ["messages into the room", step.each((it) => it.incoming), "/s", { atMost: 1000 }],
    ]),
  );
}

/** Asks the room something on a socket of its own and on a relayed one, in the same instant, over and over. */
async function roundTrips(galaxy, until) {
  const light = galaxy.players.filter(({ client }) => client.roundTrip);
  const sides = [false, true].map((relayed) =>
    light.filter(({ tap }) => tap.socket.relayed === relayed),
  );
  const pairs = [];
  for (let i = 0; performance.now() < until; i++) {
    pairs.push(Promise.all(sides.map((side) => side[i % side.length].client.roundTrip())));
    await pause(PROBE_EVERY_MS);
  }
  return Promise.all(pairs);
}

/** One real relay, alone in its workerd, with all the sockets that it would be given. */
export async function relay() {
  const [{ each }] = await withRoom((server) =>
    withRealRelays(server, (open, relays) => {
      const full = ({ ruleset }) => {
        const { direct, perRelay } = sharesFor(capacityOf(ruleset));
        return [direct + perRelay];
      };
      const measure = async (galaxy) => {
        const players = galaxy.players.filter(({ tap }) => tap.socket.relayed);
        const [seen, pairs] = await Promise.all([
          observe(relays, [{ players }], RUN_SECONDS),
          roundTrips(galaxy, performance.now() + RUN_SECONDS * 1000),
        ]);
        return { ...seen, sockets: players.length, added: pairs.map(([own, far]) => far - own) };
      };
      return grow(server, open, full, measure, 0);
    }),
  );
  return titled("one relay", [
    ["real sockets", each((it) => it.sockets), ""],
    ["frames on time", each((it) => it.framesOnTime), "%", { atLeast: 99 }],
    ["its thread", each((it) => it.server.main), "% core", { atMost: 50 }],
    [
      "messages in, from players and the room",
      each((it) => it.messagesUp + it.ticksPerSecond),
      "/s",
      { atMost: 1000 },
    ],
    ["added to a round trip, median", each((it) => median(it.added)), "ms"],
    ["added to a round trip, p95", each((it) => quantile(it.added, 0.95)), "ms", { atMost: 20 }],
    ["dropped", each((it) => it.dropped), "", { atMost: 0 }],
  ]);
}

/** Real sockets from end to end: the room in one workerd, all of its relays in another, and the players here. */
export async function whole() {
  const steps = await withRoom((server) =>
    withRealRelays(server, (open, relays) =>
      grow(
        server,
        open,
        () => sizes(750, 1000),
        async (galaxy) => {
          const cpu = watchCpu(relays.pid);
          return { ...(await observe(server, [galaxy], RUN_SECONDS)), relays: cpu() };
        },
      ),
    ),
  );
  return steps.flatMap((step) =>
    titled(`${step.humans} real sockets, among ${SHIPS} ships`, [
      ...playLines(step),
      ["the relays' thread", step.each((it) => it.relays.main), "% core"],
    ]),
  );
}

export default async function () {
  return [...virtual(), ...(await room()), ...(await relay()), ...(await whole())];
}
