import { describe, expect, test, vi } from "vitest";
import { FLUSH_BYTES, FLUSH_MS, MAX_SEATS, SEGMENT_FRAMES } from "../../src/replay/limits.ts";
import { readReplay } from "../../src/replay/reader.ts";
import { Recorder } from "../../src/replay/recorder.ts";
import { CHECKPOINT_MS, MAX_DELIVERIES, MAX_TAIL_BYTES } from "../../src/room/limits.ts";
import { isOvertaken } from "../../src/room/replays/archive.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { nim } from "../support/nim.ts";
import { sprint as anySprint } from "../support/sprint.ts";

// A slow tick, since these matches last minutes.
const sprint = (room) => anySprint({ tickRate: 20, ...room });
const endless = (room) => ({ ...sprint(), room: { seats: 4, tickRate: 20, ...room }, rules() {} });

/** A room whose archive is a list. `fate` is what that answers, or throws. */
function recorded(game, options) {
  const stored = [];
  const results = [];
  const archive = {
    shelf: "shelf",
    fate: true,
    async store(label, piece) {
      if (archive.fate instanceof Error) throw archive.fate;
      const latest = stored.findLast(({ id }) => id === label.id);
      if (isOvertaken(piece, latest)) return "overtaken";
      if (archive.fate) stored.push({ ...label, ...piece });
      return archive.fate;
    },
  };
  const onFinish = (result) => results.push(result);
  const room = new VirtualRoom(game, { bots: 1, archive, onFinish, ...options });
  const join = (more) => {
    const player = room.dial({ fps: 0, place: { address: "https://play.test/sub" }, ...more });
    player.onMessage = (data) => {
      if (String(data).startsWith('{"type":"replays"')) player.news = JSON.parse(data);
    };
    room.until(() => player.client.play);
    return player;
  };
  const read = (id = stored[0].id) => {
    const chunks = new Map(stored.filter((it) => it.id === id).map((it) => [it.index, it.bytes]));
    return readReplay(Buffer.concat([...chunks].sort(([a], [b]) => a - b).map(([, it]) => it)));
  };
  return { room, archive, stored, results, join, read };
}

// Compressing takes real time, which virtual time must wait for.
const compressing = new Set();
vi.mock("../../src/replay/file.ts", async (original) => {
  const real = await original();
  const writeChunk = (records) => {
    const chunk = real.writeChunk(records).finally(() => compressing.delete(chunk));
    compressing.add(chunk);
    return chunk;
  };
  return { ...real, writeChunk };
});

async function run(room, ms) {
  for (let left = ms; left > 0; left -= 1000) {
    room.run(Math.min(left, 1000));
    await Promise.all(compressing);
    await new Promise((resolve) => setImmediate(resolve));
  }
}

async function win(room, player) {
  player.press({ x: 1 });
  room.until(() => room.world.phase === "results", 30_000);
  player.press({});
  await run(room, 2000);
}

const failures = (room) => room.server.logs.filter(({ event }) => event === "replay-failed");

describe("a match", () => {
  test("is flushed once a minute and at its end, and its link reaches players and onFinish", async () => {
    const { room, stored, results, join, read } = recorded(sprint());
    const ann = join();
    room.play();
    await run(room, 2.5 * FLUSH_MS);
    await win(room, ann);
    expect(stored.map(({ seconds, ended }) => [Math.round(seconds / 10), ended])).toEqual([
      [6, false],
      [12, false],
      [16, true],
    ]);
    const [{ id }, replay] = [stored[0], await read()];
    expect([replay.damaged, replay.ending.reason]).toEqual([false, "finished"]);
    expect(results).toMatchObject([{ replay: `https://play.test/sub/w/${id}` }]);
    const news = { type: "replays", clips: false, match: results[0].id, latest: id };
    expect(ann.news).toEqual(news);
    room.restart();
    expect(join().news).toEqual(news);
    expect(room.server.storage.rows.checkpoint.recording.take).toBeUndefined();
  });

  test.each([1, 2])(
    "loses nothing that the match itself keeps, through kills (%i)",
    async (seed) => {
      const random = Random.seeded(seed);
      const { room, archive, stored, join, read } = recorded(sprint());
      const ann = join();
      room.until(() => room.server.room.match.sim.lifecycle.$startable);
      const began = room.world.tick;
      room.play();
      for (let kill = 0; kill < 12; kill++) {
        room.server.storage.fate = random.pick([0, 30, 1500]);
        archive.fate = random.pick([true, true, new Error("It is down.")]);
        await run(room, random.between(1000, 30_000));
        room.restart();
      }
      archive.fate = true;
      await win(room, ann);
      const playedMs = (room.world.tick - began) * room.ruleset.tickMs - 2000;
      await run(room, 15_000);
      const { ms, times, damaged, ending } = await read();
      expect([new Set(stored.map(({ id }) => id)).size, damaged, ending.reason]).toEqual([
        1,
        false,
        "finished",
      ]);
      expect(Math.abs(ms - playedMs)).toBeLessThan(200);
      expect(Math.max(...times.slice(1).map((at, i) => at - times[i]))).toBeLessThan(100);
    },
  );

  test("is whole though a deploy takes it back to before a flush that was stored", async () => {
    const { room, archive, stored, join, read } = recorded(sprint());
    const ann = join();
    room.play();
    archive.fate = new Error("It is down.");
    await run(room, FLUSH_MS + 5000);
    archive.fate = true;
    room.server.storage.fate = 5000;
    while (stored.length === 0) await run(room, 1000);
    room.ruleset.level = { wind: 3 };
    room.restart();
    room.server.storage.fate = 0;
    await run(room, 20_000);
    await win(room, ann);
    const { damaged, headers, ending } = await read();
    expect([damaged, headers.size, ending?.reason]).toEqual([false, 2, "finished"]);
  });

  test("that everyone leaves is stored as far as it got, once, and goes on if they return", async () => {
    const { room, stored, join, read } = recorded(sprint());
    const ann = join({ key: "ann" });
    room.play();
    await run(room, 10_000);
    ann.close();
    await run(room, 20_000);
    room.server.hibernate();
    room.server.room.status();
    await run(room, 5000);
    expect([stored.length, (await read()).ms > 10_000]).toEqual([1, true]);
    await win(room, join({ key: "ann" }));
    expect([stored.length, (await read()).ending.reason]).toEqual([2, "finished"]);
  });

  test("that a deploy has left unreadable is stored up to its last checkpoint", async () => {
    const { room, join, read } = recorded(sprint());
    join();
    room.play();
    await run(room, 10_000);
    const { rows } = room.server.storage;
    const { recording } = rows.checkpoint;
    rows.checkpoint = {
      ...new VirtualRoom(sprint()).server.room.match.save(),
      members: [],
      recording,
    };
    room.restart();
    await run(room, 5000);
    expect((await read()).ms).toBeGreaterThan(10_000 - CHECKPOINT_MS);
  });

  test("that its host gives up for another game is stored as abandoned, with no link", async () => {
    const { room, join, read } = recorded(sprint(), {
      otherGames: [endless()].map((it) => ({ ...it, id: "free" })),
    });
    const ann = join();
    room.play();
    await run(room, 3000);
    ann.client.changeGame({ game: "free" });
    await run(room, 3000);
    expect([(await read()).ending.reason, ann.news]).toEqual([
      "abandoned",
      { type: "replays", clips: true },
    ]);
  });

  test.each([
    ["whose game opts out", { replays: false }],
    ["with too many seats", { seats: MAX_SEATS + 1 }],
  ])("%s is not recorded", async (_, settings) => {
    const { room, stored, results, join } = recorded(sprint(settings));
    const ann = join();
    room.play();
    await win(room, ann);
    expect([stored, results[0].replay, ann.news]).toEqual([[], undefined, undefined]);
  });

  test("that its only human left before it began is not kept", async () => {
    const { room, stored, join } = recorded(sprint({ match: { countdownMs: 8000 } }));
    const ann = join();
    room.until(() => ann.client.startable);
    ann.client.start();
    await run(room, 5000);
    expect(room.server.storage.rows.checkpoint.recording.take.tail.ms).toBeGreaterThan(2000);
    ann.leave();
    await run(room, 10_000);
    expect(stored).toEqual([]);
  });

  test("of turns has a frame for each move, and writes only its checkpoint until the last", async () => {
    const { room, stored, join, read } = recorded(nim({ stones: 6 }), { bots: 0 });
    const players = [join(), join()];
    room.play();
    const write = vi.spyOn(room.server.storage, "write");
    for (let move = 0; move < 6; move++) {
      expect(write.mock.calls.map(([rows]) => rows.deliveries)).toEqual(
        Array(move).fill(undefined),
      );
      await run(room, 3000);
      room.server.hibernate();
      players.find((it) => it.seatId === room.world.globals.turn).command("take", { count: 1 });
      await run(room, 100);
    }
    expect([stored.length, (await read()).times.length]).toEqual([1, 7]);
  });

  test("of turns is whole though it outlasts what was stored of it", async () => {
    const moves = SEGMENT_FRAMES + 5;
    const { room, stored, join, read } = recorded(nim({ stones: moves }), { bots: 0 });
    const players = [join(), join()];
    room.play();
    for (let move = 0; move < moves; move++) {
      await run(room, 1000);
      stored.length = 0;
      players.find((it) => it.seatId === room.world.globals.turn).command("take", { count: 1 });
      await run(room, 100);
    }
    expect([stored.length, (await read()).times.length]).toEqual([1, moves + 1]);
  });

  test("of turns flushes a long tail once, though its room is put away between moves", async () => {
    const levels = () => ({ main: { story: "x".repeat(FLUSH_BYTES) } });
    const { room, stored, join, read } = recorded(nim({ stones: 4, levels }), { bots: 0 });
    const players = [join(), join()];
    room.play();
    for (let move = 0; move < 4; move++) {
      await run(room, 3000);
      room.server.hibernate();
      players.find((it) => it.seatId === room.world.globals.turn).command("take", { count: 1 });
      await run(room, 100);
    }
    expect([stored.length, (await read()).times.length]).toEqual([2, 5]);
  });

  test("that is refused while its play is stopped is recorded no further", async () => {
    const { room, archive, stored, results, join } = recorded(sprint());
    const ann = join({ key: "ann" });
    room.play();
    await run(room, 3000);
    archive.fate = false;
    ann.close();
    await run(room, 3000);
    archive.fate = true;
    await win(room, join({ key: "ann" }));
    expect([stored, results[0].replay]).toEqual([[], undefined]);
  });

  test("of turns that the archive had no space for has no link, even after its room is put away", async () => {
    const { room, archive, join } = recorded(nim({ stones: 1 }), { bots: 0 });
    const players = [join(), join()];
    archive.fate = false;
    room.play();
    await run(room, 2000);
    players.find((it) => it.seatId === room.world.globals.turn).command("take", { count: 1 });
    await run(room, 3000);
    room.server.hibernate();
    expect([room.world.phase, join().news.latest]).toEqual(["results", undefined]);
  });
});

describe("play goes on, and its result is handed over,", () => {
  test("while the archive is down, and the replay is whole once that is mended", async () => {
    const { room, archive, results, join, read } = recorded(sprint());
    const ann = join();
    archive.fate = new Error("It is down.");
    room.play();
    await run(room, 90_000);
    await win(room, ann);
    expect([results.length, failures(room).length, ann.news.latest]).toEqual([1, 3, undefined]);
    archive.fate = true;
    await run(room, 10_000);
    const replay = await read(ann.news.latest);
    expect([replay.damaged, replay.ms > 90_000]).toEqual([false, true]);
  });

  test("if the archive has no space, and nobody is given a link", async () => {
    const { room, archive, results, join } = recorded(sprint());
    const ann = join();
    archive.fate = false;
    room.play();
    await run(room, 70_000);
    await win(room, ann);
    expect([results.length, results[0].replay, ann.news.latest]).toEqual([1, undefined, undefined]);
  });

  const hugeTail = { closed: [{ body: new Uint8Array(MAX_TAIL_BYTES + 1) }] };
  test.each([
    ["the recorder throws", "record", () => JSON.parse("")],
    ["the tail grows too long", "save", () => hugeTail],
  ])("if %s, and the next match is recorded", async (_, method, fault) => {
    const { room, stored, results, join } = recorded(sprint());
    const ann = join();
    room.play();
    vi.spyOn(Recorder.prototype, method).mockImplementationOnce(fault);
    await run(room, CHECKPOINT_MS);
    await win(room, ann);
    expect([results.length, failures(room).length, stored]).toEqual([1, 1, []]);
    room.play();
    await win(room, ann);
    expect(stored).toMatchObject([{ id: ann.news.latest, ended: true }]);
  });

  test("however many replays are waiting", () => {
    const { room } = recorded(sprint());
    const { deliveries } = room.server.room.platform;
    deliveries.add({ to: "onFinish", id: "result", body: "{}", bytes: 2 });
    for (let i = 0; i < MAX_DELIVERIES; i++)
      deliveries.add({ to: "replay", id: `${i}`, body: {}, bytes: 2 });
    expect(["result", "0", "1"].map((id) => deliveries.has(id))).toEqual([true, false, true]);
  });
});

describe("a clip", () => {
  const ask = async (room, player) => {
    const answer = player.client.ask({ type: "clip" });
    await run(room, 2000);
    return (await answer).reason;
  };

  test("is the last 30 s, is told only to its asker, and costs nothing until it is asked for", async () => {
    const { room, stored, join, read } = recorded(endless());
    const [ann, bob] = [join(), join()];
    await run(room, 2 * FLUSH_MS);
    expect([stored, room.server.storage.rows.checkpoint.recording.take]).toEqual([[], undefined]);
    await ask(room, ann);
    expect([stored, bob.news]).toMatchObject([
      [{ id: ann.news.clip, clip: true }],
      { clips: true },
    ]);
    expect([Math.round((await read()).ms / 1000), bob.news.clip]).toEqual([30, undefined]);
  });

  test("that cannot be stored is owned up to, and they are rationed", async () => {
    const { room, archive, join } = recorded(endless());
    const ann = join();
    await run(room, 1000);
    const problems = [];
    for (archive.fate of [false, new Error("It is down."), true]) {
      await ask(room, ann);
      problems.push(ann.news.problem);
    }
    expect(problems).toEqual([
      expect.stringMatching(/no space/),
      expect.stringMatching(/could not be stored/),
      undefined,
    ]);
    expect(await ask(room, ann)).toMatch(/Too many clips/);
  });

  test.each([
    ["This game has no clips.", sprint(), {}, {}],
    ["This game has no clips.", endless({ replays: false }), {}, {}],
    ["There is nothing to clip yet.", endless(), {}, { watch: true }],
    ["This server keeps no replays.", endless(), { archive: undefined }, {}],
  ])("is refused with: %s", async (reason, game, options, player) => {
    const { room, join } = recorded(game, options);
    expect(await ask(room, join(player))).toBe(reason);
  });
});
