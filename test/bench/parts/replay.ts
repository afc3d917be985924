// What a replay costs to keep and to record, how true it is, and how soon a browser shows it.
// `replay:size` and `replay:cpu` need no server.

import { serialize } from "node:v8";
import { CLIP_SECONDS } from "../../../src/replay/limits.ts";
import { Recorder } from "../../../src/replay/recorder.ts";
import { Shelf, tap, watch } from "../../replay/support.ts";
import { launchBrowser } from "../../support/browser.ts";
import { median, QUICK, sum, titled } from "../live/figures.ts";
import { withWorkerd } from "../live/workerd.ts";
import { arenaMatch } from "../matches/arena.ts";
import { soccerMatch } from "../matches/soccer.ts";

const SECONDS = QUICK ? 30 : 300;
const VISITS = QUICK ? 1 : 5;
const SEEKS = 30;
const NETWORK = { roundTripMs: 100, fps: 0 };
const MATCHES = {
  Soccer: (archive) => soccerMatch(NETWORK, { archive, config: { matchSeconds: SECONDS + 10 } }),
  Arena: (archive) => arenaMatch(NETWORK, { archive }),
};

/** A reference match as its files, which for an endless game are clips, with each tick's true positions. */
async function recorded(room) {
  const { match } = room.server.room;
  room.ruleset.onMistake = room.ruleset.valueChecks = undefined;
  const [truth, shelf, clips] = [new Map(), new Shelf(), []];
  const recorder = tap(match, () => {
    const rows = [...match.sim.rows()].filter(({ kind }) => kind.positioned);
    truth.set(match.sim.tick, new Map(rows.map(({ id, x, y }) => [id, { x, y }])));
  });
  for (let second = 1; second <= SECONDS; second++) {
    room.run(1000);
    if (recorder.due) await shelf.take(recorder);
    if (!match.ruleset.match && second % CLIP_SECONDS === 0) clips.push(await recorder.clip());
  }
  if (clips.length > 0) return { truth, files: clips.map(({ bytes }) => bytes) };
  recorder.end();
  await shelf.take(recorder);
  return { truth, files: [shelf.file] };
}

/** Infinite for a frame that has an entity too many or too few. */
function errorOf({ entities, tick }, truth) {
  const wanted = truth.get(tick);
  if (entities.length !== wanted.size) return Infinity;
  return Math.max(
    0,
    ...entities.map(({ id, x, y }) => Math.hypot(x - wanted.get(id).x, y - wanted.get(id).y)),
  );
}

export async function size() {
  const rows = [];
  for (const [name, open] of Object.entries(MATCHES)) {
    const room = open();
    const { truth, files } = await recorded(room);
    const opened = await Promise.all(files.map((file) => watch(file, room.ruleset.game)));
    const seconds = sum(opened.map(({ replay }) => replay.ms / 1000));
    const errors = opened.flatMap(({ replay, scenes }) =>
      replay.times.map((ms) => errorOf(scenes.at(ms, 0), truth)),
    );
    rows.push(
      ...titled(name, [
        ["stored", sum(files.map(({ length }) => length)) / seconds, "B/s", { atMost: 1000 }],
        ["frames", (errors.length - files.length) / seconds, "/s", { atLeast: 20 }],
        ["drawn against the server, worst", Math.max(...errors), "px", { atMost: 0.5 }],
      ]),
    );
  }
  return rows;
}

/**
 * The recorder's share of a room's own script. A real room also pays for its sockets, which cost more
 * than all of this, so the target is in `host`.
 */
export async function cpu() {
  const rows = [];
  for (const [name, open] of Object.entries(MATCHES)) {
    const virtual = open({ shelf: "bench", store: async () => true });
    virtual.ruleset.onMistake = virtual.ruleset.valueChecks = undefined;
    const { room } = virtual.server;
    const spent = { room: 0, recorder: 0 };
    const time = (owner, method, part) => {
      const real = owner[method];
      owner[method] = function (...given) {
        const began = performance.now();
        const result = real.apply(this, given);
        spent[part] += performance.now() - began;
        return result;
      };
    };
    const { after } = room.platform;
    room.platform.after = (ms, run) => {
      const timer = { run };
      time(timer, "run", "room");
      return after(ms, timer.run);
    };
    for (const method of ["alarm", "receive"]) time(room, method, "room");
    const { record, save } = Recorder.prototype;
    // Storage clones what is saved.
    Recorder.prototype.save = function () {
      const tail = save.call(this);
      serialize(tail);
      return tail;
    };
    for (const method of ["record", "save"]) time(Recorder.prototype, method, "recorder");
    const seconds = [];
    for (let done = 0; done < SECONDS; done += 10) {
      spent.room = spent.recorder = 0;
      virtual.run(10_000);
      // Lets a flush finish.
      await new Promise((resolve) => setTimeout(resolve, 20));
      seconds.push({ ...spent });
    }
    Object.assign(Recorder.prototype, { record, save });
    const shares = seconds.map((it) => (100 * it.recorder) / (it.room - it.recorder));
    rows.push(
      ...titled(name, [
        ["recording, for a second of play", median(seconds.map((it) => it.recorder / 10)), "ms"],
        ["adds to the room's script, with no sockets", median(shares), "%"],
      ]),
    );
  }
  return rows;
}

/** Runs in the page before its own scripts. It notes when each picture that differs has been drawn. */
const PROBE = `{
  const request = requestAnimationFrame.bind(window);
  let last = "[]";
  window.requestAnimationFrame = (draw) =>
    request((frame) => {
      draw(frame);
      const picture = JSON.stringify(window.edgecade?.scene().entities ?? []);
      if (picture !== last) {
        window.firstMs ??= performance.now();
        window.onPicture?.();
      }
      last = picture;
    });
  window.timeSeek = (seconds) =>
    new Promise((resolve) => {
      const [bar, began] = [document.querySelector("[type=range]"), performance.now()];
      window.onPicture = () => resolve(performance.now() - began);
      bar.value = seconds;
      bar.dispatchEvent(new Event("input"));
    });
}`;

async function visit(browser, link) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  try {
    const page = await context.newPage();
    await page.addInitScript(PROBE);
    await page.goto(`${link}?debug`, { waitUntil: "commit" });
    await page.waitForFunction(() => window.firstMs, undefined, { polling: 100 });
    await page.getByRole("button", { name: "Pause" }).click();
    await page.getByRole("button", { name: "Play", exact: true }).waitFor();
    const seeks = [];
    for (let i = 1; i <= SEEKS; i++) {
      // To and fro, each far from the last.
      const seconds = ((i * 0.381966) % 1) * SECONDS;
      seeks.push(await page.evaluate((to) => window.timeSeek(to), seconds));
    }
    return { firstMs: await page.evaluate(() => window.firstMs), seeks };
  } finally {
    await context.close();
  }
}

export async function page() {
  const [bytes] = (await recorded(MATCHES.Soccer())).files;
  return withWorkerd({ page: true }, async (server) => {
    // Put straight into its object, which saves playing it again in real time.
    const id = "5".repeat(20);
    const label = { id, shelf: "bench", game: "soccer", level: "stadium", clip: false };
    const object = await server.object("REPLAYS", id);
    await object.store(label, { index: 0, bytes, seconds: SECONDS, ended: true });
    const browser = await launchBrowser();
    try {
      const visits = [];
      // The first also pays for the start of the browser and the Worker, which a viewer does not.
      for (let i = 0; i <= VISITS; i++)
        visits.push(await visit(browser, `${server.origin}/w/${id}`));
      const opening = visits.slice(1).map(({ firstMs }) => firstMs);
      const seeks = visits.slice(1).flatMap((it) => it.seeks);
      return titled(`Soccer, ${SECONDS} s`, [
        ["link to first frame, median", median(opening), "ms"],
        ["link to first frame, slowest", Math.max(...opening), "ms", { atMost: 1000 }],
        ["seek to drawn frame, median", median(seeks), "ms"],
        ["seek to drawn frame, slowest", Math.max(...seeks), "ms", { atMost: 100 }],
      ]);
    } finally {
      await browser.close();
    }
  });
}

export default async function () {
  return [...(await size()), ...(await cpu()), ...(await page())];
}
