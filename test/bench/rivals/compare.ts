// Plays one match, and at every send slot puts the same tick through our codec and through its rivals.

import { Interest } from "../../../src/replication/interest.ts";
import { Decoder } from "../../../src/wire/decoder.ts";
import { decodeInput } from "../../../src/wire/input.ts";
import { colyseus, inputBytes, PING_MS } from "./colyseus.ts";
import { shownKinds } from "./shown.ts";
import { ourWrites } from "./writes.ts";

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const toHundredths = (_, value) =>
  typeof value === "number" ? Math.round(100 * value) / 100 : value;

function asJson(rows, kinds) {
  const world = {};
  for (const row of rows) {
    const values = kinds[row.kind.index].columns.map(({ name, read }) => [name, read(row)]);
    world[row.kind.name] ??= [];
    world[row.kind.name].push({ id: row.id, ...Object.fromEntries(values) });
  }
  return Buffer.byteLength(JSON.stringify(world));
}

/**
 * `match` is `{ room, runSecond }`, with a real Room. Returns `sockets`, which has each viewer's
 * messages for each codec, and `work`, which has the milliseconds spent in each second of play. The
 * first `warmUp` seconds, which include everyone's full state, are left out.
 */
export function compare({ room, runSecond }, { warmUp, seconds, json = false }) {
  const { broadcast } = room.streams;
  const { sim, ruleset } = room.match;
  const peers = [...room.peers.all];
  const ourSockets = peers.map(({ socket }) => socket);
  const kinds = shownKinds(ruleset);
  const writes = ourWrites(sim, kinds);
  const rival = colyseus(kinds, peers, ruleset.interest !== undefined);
  const rivalClient = rival.client();
  let ourClient = null;

  const idle = () => ({ write: 0, encode: 0, client: 0 });
  const silent = () => peers.map(() => ({ down: [], up: [] }));
  let [ours, theirs, sockets] = [idle(), idle(), undefined];
  const count = (codec, viewer, way, bytes) => {
    // What goes up arrives between two ticks.
    const at = (sim.tick + (way === "up" ? 0.5 : 0)) * ruleset.tickMs;
    sockets?.[codec][viewer][way].push({ at, bytes });
  };

  // Deciding who sees what is the same job for any codec, so it is done once and timed for neither.
  const sights = [];
  const { sight } = Interest.prototype;
  Interest.prototype.sight = function (viewer) {
    const start = performance.now();
    const result = sight.call(this, viewer);
    sights[peers.findIndex(({ stream }) => stream === viewer)] = viewer.held;
    ours.encode -= ruleset.interest ? performance.now() - start : 0;
    return result;
  };

  // In a crowd our viewers take turns. Colyseus patches all at once, each with their latest sight.
  let patchedTick = -Infinity;
  const patchRivals = () => {
    patchedTick = sim.tick;
    const seen = sights.map((held) =>
      held.map((slot) => sim.slots.rows[slot]).filter((row) => row.exists),
    );
    ours.write += timed(writes.plan());
    const { write, show } = rival.plan(sim, seen);
    theirs.write += timed(write);
    let patches = [];
    theirs.encode += timed(() => {
      show();
      patches = rival.encode();
    });
    for (const [viewer, patch] of patches.entries()) {
      if (patch.length > 0) count("Colyseus", viewer, "down", rival.sizeOf(patch));
      if (json) count("JSON", viewer, "down", asJson(new Set(seen[viewer]), kinds));
    }
    theirs.client += timed(() => rivalClient.apply(patches[0]));
  };

  const [record, send] = [broadcast.record.bind(broadcast), broadcast.send.bind(broadcast)];
  broadcast.record = () => {
    writes.note();
    ours.encode += timed(record);
  };
  const sent = [];
  const taps = peers.map((_, viewer) => ({ send: (data) => sent.push(viewer, data) }));
  broadcast.send = () => {
    writes.note();
    sent.length = 0;
    for (const [i, peer] of peers.entries()) peer.socket = taps[i];
    const ms = timed(() => send(peers));
    ours.encode += ms;
    for (const [i, peer] of peers.entries()) peer.socket = ourSockets[i];
    if (sim.tick - patchedTick >= sim.frameTicks) patchRivals();

    for (let i = 0; i < sent.length; i += 2) {
      const [viewer, data] = [sent[i], sent[i + 1]];
      count("Edgecade", viewer, "down", Buffer.byteLength(data));
      ourSockets[viewer].send(data);
      if (viewer > 0) continue;
      if (typeof data !== "string") ours.client += timed(() => ourClient.apply(data));
      else ourClient = new Decoder(ruleset, peers[0].member.seat, sim.tick);
    }
    return 0;
  };

  // The rivals send an input only when it has changed, so our keep-alives cost them nothing.
  const held = [];
  const receive = room.receive.bind(room);
  room.receive = (socket, data) => {
    const viewer = ourSockets.indexOf(socket);
    count("Edgecade", viewer, "up", Buffer.byteLength(data));
    const input =
      typeof data !== "string" && decodeInput(ruleset.input, peers[viewer].epoch, data, sim.tick);
    const text = input && JSON.stringify(ruleset.input.unpack(input.cells), toHundredths);
    if (text && held[viewer] !== `${input.cells.steps}`) {
      held[viewer] = `${input.cells.steps}`;
      count("Colyseus", viewer, "up", inputBytes(ruleset.input));
      count("JSON", viewer, "up", text.length);
    }
    receive(socket, data);
  };

  for (const peer of peers) peer.stream = undefined;
  for (let second = 0; second < warmUp; second++) runSecond();
  sockets = { Edgecade: silent(), Colyseus: silent(), JSON: silent() };
  const work = [];
  while (work.length < seconds) {
    [ours, theirs] = [idle(), idle()];
    runSecond();
    work.push({ ours, theirs });
    if ((work.length * 1000) % PING_MS !== 0) continue;
    for (const viewer of peers.keys())
      for (const way of ["down", "up"]) count("Colyseus", viewer, way, 0);
  }
  Interest.prototype.sight = sight;
  rivalClient.check();
  if (room.match.phase !== "playing")
    throw new Error("The match ended while it was being measured.");
  return { sockets, work };
}
