// Pages on other sites outlive a deploy, and trust WIRE to say whether they can still play. So each
// version's wire is kept beside this file. If a test here fails, raise WIRE in src/wire/version.ts,
// run it again to write the new version's file, and delete the old one.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Broadcast } from "../../src/replication/broadcast.ts";
import { parseMessage } from "../../src/room/requests/parse.ts";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { flag } from "../../src/sim/index.ts";
import { startedMatch } from "../../src/testing/scripted.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { encodeInput } from "../../src/wire/input.ts";
import { CLOSE_CODES, PING, PONG } from "../../src/wire/messages.ts";
import { hashFields, WIRE } from "../../src/wire/version.ts";
import { sampler } from "../support/sampler.ts";

const RAISE = "The wire has changed, so raise WIRE";
const hex = (bytes) => Buffer.from(bytes).toString("hex");
const pressed = (at) => ({ x: (at % 3) - 1, aim: (at % 7) - 3, fire: at % 4 > 0, reach: at % 90 });

const AREA = ({ room, kinds }) => {
  room.interest = { halfWidth: 40, halfHeight: 40 };
  kinds.ball.foreseen = false;
};

/** Others are told of such an avatar's keys ahead of their tick. */
const FORESEEN = (game) => {
  game.kinds.dot = { foreseen: true };
  game.fields.kinds.dot.firing = flag();
  game.control = (me, { fire }) => Object.assign(me, { firing: fire });
};

/** Of all that a player and a spectator are sent in three seconds. No clock or network has a say in it. */
function hashFrames(game) {
  const ruleset = new Ruleset(game);
  const match = startedMatch(ruleset, 1, 2, 0);
  const { sim } = match;
  const hash = createHash("sha256");
  const socket = { send: (data) => typeof data !== "string" && hash.update(`${hex(data)} `) };
  const viewers = [sim.seats[0].id, 0].map((seatId) => ({ socket, seatId, following: 0 }));
  const broadcast = new Broadcast(sim, 0);
  for (let i = 0; i < 180; i++) {
    if (i % 2 === 0) broadcast.send(viewers);
    const { stream, epoch } = viewers[0];
    const next = pressed(Math.floor(i / 9));
    if (i % 9 === 0) stream.receive(inputAt(ruleset, epoch, sim.tick + 4, next), sim.tick);
    broadcast.record();
    stream.inputs.advance(sim.tick + 1);
    const { input } = stream.inputs.current;
    match.step(new Map(sim.seats.map(({ id }) => [id, { input, rewindTicks: 0 }])));
  }
  return hash.digest("hex");
}

function inputAt({ input }, epoch, tick, values) {
  const times = { tick, seenTick: tick - 3, drawnTick: tick - 5.25 };
  return encodeInput(input, epoch, { ...times, cells: input.pack(values) });
}

/** Every JSON message of a visit in which the client does all that it can. */
function conversation() {
  const room = new VirtualRoom(sampler());
  const [up, down] = [[], []];
  // Taps each socket.
  const dial = room.server.dial.bind(room.server);
  const note = (list, data) => typeof data === "string" && data[0] === "{" && list.push(data);
  room.server.dial =
    (...origin) =>
    (events) => {
      const message = (data) => [note(down, data), events.message(data)];
      const socket = dial(...origin)({ ...events, message });
      return { ...socket, send: (data) => [note(up, data), socket.send(data)] };
    };
  const [{ client }, bob] = ["Ann", "Bob"].map((name) => room.join({ name, fps: 0 }));
  room.play();
  for (const act of [
    () => client.listPeople(true),
    () => client.follow(bob.seatId),
    () => client.say("hello"),
    () => client.rename("Anna"),
    () => client.command("boast", { motto: "Onwards" }),
    () => client.command("nonsense"),
    () => client.setBots({ bots: 0, skill: "hard" }),
    () => room.run(2000),
    () => room.restart(),
    () => Object.assign(room.world.globals, { over: true }),
    () => client.continue(),
    () => client.changeGame({ game: "sampler", level: "far", settings: {} }),
    () => client.remove(bob.client.role.player),
    () => client.setWatching(true),
    () => client.setHidden(true),
    () => client.setHidden(false),
    () => client.wake(),
    () => client.signal({ type: "resync" }),
    () => room.dial({ fps: 0, identify: () => ({ refuse: "No." }) }),
    () => client.leave(),
  ]) {
    act();
    room.run(500);
  }
  return { up, down };
}

/** Such as "chat.line.text: string". An array's items are told apart only if it is a tuple. */
function shapesOf(value, path = value.type) {
  if (typeof value !== "object" || value === null) return [`${path}: ${typeof value}`];
  const tuple = /standings\.\*$/.test(path);
  return Object.entries(value).flatMap(([key, item]) =>
    shapesOf(item, `${path}.${Array.isArray(value) && !tuple ? "*" : key}`),
  );
}

const shapes = (texts) => [...new Set(texts.flatMap((text) => shapesOf(JSON.parse(text))))].sort();
const ruleset = new Ruleset(sampler());
const { up, down } = conversation();
const today = {
  bits: {
    fields: hashFields(ruleset),
    frames: hashFrames(sampler()),
    framesOfAnArea: hashFrames(sampler(AREA)),
    framesForetold: hashFrames(sampler(FORESEEN)),
    inputs: [1, 2, 30].map((at) => hex(inputAt(ruleset, at, 1000 * at, pressed(at)))),
    pings: [PING, PONG],
  },
  closes: CLOSE_CODES,
  down: shapes(down),
  // One of each shape.
  up: [...new Map(up.map((text) => [`${shapes([text])}`, text])).values()],
};

const file = join(import.meta.dirname, `${WIRE}.json`);
if (!existsSync(file) && !process.env.CI) writeFileSync(file, JSON.stringify(today, null, 2));
const kept = JSON.parse(readFileSync(file, "utf8"));

test(`frames, inputs and the hash of fields are those of ${WIRE}, to the bit`, () => {
  expect(today.bits, RAISE).toEqual(kept.bits);
});

test(`a room says all that one of ${WIRE} did, and may say more`, () => {
  expect(
    kept.down.filter((shape) => !today.down.includes(shape)),
    RAISE,
  ).toEqual([]);
  expect(today.closes, RAISE).toEqual(kept.closes);
});

test(`a room takes in the whole of what a client of ${WIRE} says`, () => {
  for (const text of kept.up) {
    const { is, [is]: read, n, earlierMs } = parseMessage(text);
    expect({ ...read, n, earlierMs }, RAISE).toMatchObject(JSON.parse(text));
  }
});
