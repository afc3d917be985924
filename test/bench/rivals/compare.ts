// Plays one match, and at every send slot puts the same tick through our codec and through its rivals.

import { Interest } from "../../../src/replication/interest.ts";
import { Decoder } from "../../../src/wire/decoder.ts";
import { colyseus } from "./colyseus.ts";
import { shownKinds } from "./shown.ts";

/** What a WebSocket puts before a message from the server. */
const framing = (bytes) => (bytes === 0 ? 0 : bytes < 126 ? 2 : bytes < 65_536 ? 4 : 10);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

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
 * `match` is `{ room, runSecond }`, with a real Room. Returns bytes per viewer and second, and the
 * median milliseconds of work per second of play. The first `warmUp` seconds, which include
 * everyone's full state, are left out.
 */
export function compare({ room, runSecond }, { warmUp, seconds, json = false }) {
  const { broadcast } = room.streams;
  const { sim, ruleset } = room.match;
  const peers = [...room.peers.all];
  const kinds = shownKinds(ruleset);
  const rival = colyseus(kinds, peers, ruleset.interest !== undefined);
  const rivalClient = rival.client();
  let ourClient = null;
  const blank = () => ({
    ours: 0,
    oursFraming: 0,
    theirs: 0,
    theirsFraming: 0,
    json: 0,
    jsonFraming: 0,
    oursMs: 0,
    writeMs: 0,
    encodeMs: 0,
    oursClientMs: 0,
    theirsClientMs: 0,
  });
  let tally = blank();
  const count = (name, bytes) => {
    tally[name] += bytes;
    tally[`${name}Framing`] += framing(bytes);
  };

  // Deciding who sees what is the same job for any codec, so it is done once and timed for neither.
  const sights = [];
  const { sight } = Interest.prototype;
  Interest.prototype.sight = function (viewer) {
    const start = performance.now();
    const result = sight.call(this, viewer);
    sights[peers.findIndex(({ stream }) => stream === viewer)] = result.rows;
    tally.oursMs -= ruleset.interest ? performance.now() - start : 0;
    return result;
  };

  // In a crowd our viewers take turns. Colyseus patches all at once, each with their latest sight.
  let patchedTick = -Infinity;
  const patchRivals = () => {
    patchedTick = sim.tick;
    const seen = sights.map((rows) => rows.filter((row) => row.exists));
    tally.writeMs += timed(rival.plan(sim, seen));
    let patches = [];
    tally.encodeMs += timed(() => {
      patches = rival.encode();
    });
    for (const patch of patches) count("theirs", rival.sizeOf(patch));
    tally.theirsClientMs += timed(() => rivalClient.apply(patches[0]));
    if (json) for (const rows of seen) count("json", asJson(new Set(rows), kinds));
  };

  const [record, send] = [broadcast.record.bind(broadcast), broadcast.send.bind(broadcast)];
  broadcast.record = () => {
    tally.oursMs += timed(record);
  };
  const sent = [];
  const sockets = peers.map(({ socket }) => socket);
  const taps = peers.map((_, viewer) => ({ send: (data) => sent.push(viewer, data) }));
  broadcast.send = () => {
    sent.length = 0;
    for (const [i, peer] of peers.entries()) peer.socket = taps[i];
    const ms = timed(() => send(peers));
    tally.oursMs += ms;
    for (const [i, peer] of peers.entries()) peer.socket = sockets[i];
    if (sim.tick - patchedTick >= sim.frameTicks) patchRivals();

    for (let i = 0; i < sent.length; i += 2) {
      const [viewer, data] = [sent[i], sent[i + 1]];
      count("ours", Buffer.byteLength(data));
      sockets[viewer].send(data);
      if (viewer > 0) continue;
      if (typeof data !== "string") tally.oursClientMs += timed(() => ourClient.apply(data));
      else ourClient = new Decoder(ruleset, peers[0].member.seat, sim.tick);
    }
    return 0;
  };

  for (const peer of peers) peer.stream = undefined;
  const tallies = [];
  for (let second = 0; second < warmUp + seconds; second++) {
    tally = blank();
    runSecond();
    if (second >= warmUp) tallies.push(tally);
  }
  Interest.prototype.sight = sight;
  rivalClient.check();
  if (room.match.phase !== "playing")
    throw new Error("The match ended while it was being measured.");

  const summary = (name) => {
    const values = tallies.map((each) => each[name]);
    return name.endsWith("Ms")
      ? median(values)
      : values.reduce((a, b) => a + b) / seconds / peers.length;
  };
  return Object.fromEntries(Object.keys(tally).map((name) => [name, summary(name)]));
}
