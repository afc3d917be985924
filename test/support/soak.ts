// Players ask things of a room at random, while it is killed and its writes and sockets fail.
// What each was told is then compared with a history of what happened, kept apart from the room's
// own ledger. A kill winds that history back to the checkpoint that survived it.

import { hashText } from "../../src/base/hash.ts";
import { defineGame, int } from "../../src/sim/index.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { toValues } from "../../src/wire/result.ts";
import { VirtualCrowd } from "./relays.ts";

const PLAYERS = 4;
const STEP_MS = 50;

/** The same game, with a command that leaves a trace and one that ends the match. */
function traced(game, trace) {
  return defineGame({
    ...game,
    fields(...args) {
      const fields = game.fields(...args);
      return {
        ...fields,
        seat: { ...fields.seat, marks: int(0, 1e6) },
        commands: { ...fields.commands, mark: { id: int(1, 1e6) }, finish: {} },
      };
    },
    commands: {
      ...game.commands,
      mark(marked, { id }) {
        trace({ id, marks: ++marked.marks, seat: marked.id });
      },
      finish: (_seat, _values, world) => world.finish(),
    },
  });
}

const summary = (id, standings) => JSON.stringify([id, standings.map((line) => line.slice(0, 3))]);

export class Soak {
  faults = [];
  counts = {
    kills: 0,
    saved: 0,
    refused: 0,
    undone: 0,
    takenBack: 0,
    leaves: 0,
    results: 0,
    hibernations: 0,
  };
  /** Commands, changes of options and results, in the order that they happened. */
  #history = [];
  #lengthAt = new WeakMap();
  /** By line id, as read from the room's own chat. */
  #chat = [];
  #asked = [];
  #shownResults = new Set();
  #present = [];
  #random;

  /** With `relayed`, most of the players are behind relays, which are killed too. */
  constructor(game, seed, relayed = false) {
    const trace = (event) => this.#history.push(event);
    this.#random = Random.seeded(seed, hashText(game.id));
    this.room = new VirtualRoom(traced(game, trace), { seed, bots: 1 });
    const shares = { direct: 1, perRelay: 2, relays: 4 };
    if (relayed) this.front = new VirtualCrowd(this.room, { shares });
    const { storage } = this.room.server;
    const write = storage.write.bind(storage);
    storage.write = (rows, ...rest) => {
      this.#noteResult();
      this.#lengthAt.set(rows.checkpoint, this.#history.length);
      write(rows, ...rest);
    };
    this.#traceChanges();
  }

  async step() {
    const { room } = this;
    const { server } = room;
    const often = (perSecond) => this.#random.chance((perSecond * STEP_MS) / 1000);
    const anyone = () => this.#random.pick(this.#present);
    if (this.#present.length < PLAYERS) this.#arrive();
    if (often(5)) this.#ask(anyone());
    if (often(0.15)) this.#depart(anyone());
    else if (often(0.05)) anyone().cut();
    if (often(0.5)) server.storage.fate = this.#random.pick([0, 15, 100, 400, "fails"]);
    if (often(0.05)) for (const { client } of this.#present) client.setHidden(true);
    if (often(0.6)) for (const { client } of this.#present) client.setHidden(false);
    for (const relay of this.front?.relays ?? []) if (often(0.05)) relay?.kill();
    const idle = !server.hasTimer && !this.front?.timers.size;
    if (idle && often(3)) this.#reopen("hibernations", () => server.hibernate());
    const beforeMs = this.#random.between(0, STEP_MS);
    this.#run(beforeMs);
    if (often(0.5)) this.#reopen("kills", () => server.restart());
    this.#run(STEP_MS - beforeMs);
    await undefined;
  }

  /** Lets everything be saved, kills the room once more, and compares. */
  async calm() {
    const { server } = this.room;
    server.storage.fate = 0;
    for (const { client } of this.#present) client.setHidden(false);
    for (let ms = 0; ms < 12_000; ms += 500) this.#run(500);
    await new Promise((resolve) => setTimeout(resolve));
    this.#reopen("kills", () => server.restart());
    this.counts.lostWrites = server.storage.lost;
    this.#checkRequests();
    this.#checkPeople();
    this.#checkResults();
  }

  #arrive(key = `player${this.room.players.length}`) {
    const roundTripMs = this.#random.between(10, 250);
    const tab = `tab${this.room.players.length}`.padEnd(16, "-");
    const player = this.room.dial({ key, tab, fps: 0, roundTripMs, jitterMs: 4 });
    Object.assign(player, { key, tab });
    player.onMessage = (data) => {
      const message = typeof data === "string" && data.startsWith("{") && JSON.parse(data);
      if (message.type === "result") this.#shownResults.add(summary(message.id, message.standings));
    };
    this.#present.push(player);
  }

  /** For good, or by reloading the page. */
  #depart(player) {
    this.#present = this.#present.filter((other) => other !== player);
    if (this.#random.chance(0.7)) return this.#note(player, "leave", () => player.leave());
    player.client.close();
    this.#arrive(player.key);
  }

  #ask(player) {
    const host = this.#present.find(({ client }) => client.role?.host) ?? player;
    const { client } = player;
    const mark = [player, "mark", (id) => client.command("mark", { id })];
    const say = [player, "say", (id) => client.say(`${id}`)];
    const rare = [
      [player, "watch", (id) => client.setWatching(id % 4 === 0)],
      [player, "finish", () => client.command("finish")],
      [host, "continue", () => host.client.continue()],
      [host, "change", (id) => host.client.setBots({ bots: 1 + (id % 2) })],
      [host, "start", () => host.client.start()],
    ];
    const rename = [player, "rename", (id) => client.rename(`N${id}`)];
    const slip = [player, "mark", (id) => client.command("mark", { id: -id })];
    this.#note(
      ...this.#random.pick([mark, mark, mark, mark, say, say, say, rename, slip, ...rare]),
    );
  }

  #note(player, kind, send) {
    const asked = { id: this.#asked.length + 1, player, kind, fate: "unanswered" };
    this.#asked.push(asked);
    send(asked.id).then(async (answer) => {
      if (!answer.ok) asked.fate = answer.reason.includes("may have") ? "unknown" : "refused";
      else if (await answer.saved) asked.fate = "saved";
      else asked.fate = player.client.status.state === "ended" ? "unknown" : "takenBack";
    });
  }

  #run(ms) {
    this.room.run(ms);
    this.#noteResult();
    this.#noteChat();
  }

  #traceChanges() {
    const { room } = this.room.server;
    const change = room.change.bind(room);
    room.change = (...args) => {
      this.#history.push({ change: true });
      change(...args);
    };
  }

  #noteChat() {
    const { lines } = this.room.server.room.chat;
    this.#chat.length = lines.at(-1)?.id ?? 0;
    for (const { id, text } of lines) this.#chat[id - 1] = { id: Number(text) };
  }

  #noteResult() {
    const { result, ruleset } = this.room.server.room.match;
    if (!result) return;
    const lines = result.standings.map((it) => [
      it.seat,
      it.place,
      toValues(ruleset.seat, it.cells),
    ]);
    const text = summary(result.id, lines);
    const last = this.#history.findLast((event) => event.result);
    if (last?.text !== text) this.#history.push({ result: result.id, text });
  }

  #reopen(how, reopen) {
    const { server } = this.room;
    const before = this.#history.length + this.#chat.length;
    reopen();
    this.#traceChanges();
    this.counts[how]++;
    this.#history.length = this.#lengthAt.get(server.storage.rows.checkpoint) ?? 0;
    this.#noteChat();
    this.counts.undone += before - this.#history.length - this.#chat.length;
    for (const { kind, fate, player } of this.#asked) {
      const left = kind === "leave" && fate === "saved";
      if (left && server.room.members.all.some(({ tab }) => tab === player.tab)) {
        this.faults.push(`${player.key} has a place after leaving.`);
      }
    }
    const [kept, owed] = [
      server.room.match.result,
      this.#history.findLast((event) => event.result),
    ];
    if (kept?.id !== owed?.result) this.faults.push(`The result of ${owed?.result} was not kept.`);
    // The history is only as good as its agreement with the world.
    for (const { id, marks } of this.room.world.seats) {
      const traces = this.#history.filter(({ seat }) => seat === id).length;
      if (marks !== traces) this.faults.push(`Seat ${id} has ${marks} marks, not ${traces}.`);
    }
  }

  #checkRequests() {
    const happened = [...this.#history, ...this.#chat];
    const allowed = { saved: [1], refused: [0], takenBack: [0], unknown: [0, 1], unanswered: [] };
    for (const { id, kind, fate } of this.#asked) {
      if (fate in this.counts) this.counts[fate]++;
      if (kind === "leave" && fate === "saved") this.counts.leaves++;
      const times = happened.filter((event) => event.id === id).length;
      const traceable = kind === "mark" || kind === "say";
      // No restored match can be a reason to refuse a line of chat.
      const lost = fate === "unanswered" || (kind === "say" && fate === "takenBack");
      if (lost || (traceable && !allowed[fate].includes(times))) {
        this.faults.push(`${kind} ${id} was ${fate}, and happened ${times} times.`);
      }
    }
    const changes = this.#history.filter(({ change }) => change).length;
    const [sure, unsure] = ["saved", "unknown"].map(
      (fate) => this.#asked.filter((it) => it.kind === "change" && it.fate === fate).length,
    );
    if (changes < sure || changes > sure + unsure) {
      this.faults.push(`The options changed ${changes} times, for ${sure} orders.`);
    }
  }

  #checkPeople() {
    const { members } = this.room.server.room;
    for (const player of this.#present) {
      const [rename, watch] = ["rename", "watch"].map((kind) =>
        this.#asked.findLast(
          (it) => it.player === player && it.kind === kind && it.fate === "saved",
        ),
      );
      const fits = ({ name, watching }) =>
        (!rename || name === `N${rename.id}`) && (!watch || watching === (watch.id % 4 === 0));
      if (!members.of(player.client.role.player).some(fits)) {
        this.faults.push(`${player.key} is not as they last asked to be.`);
      }
    }
  }

  #checkResults() {
    const results = this.#history.filter((event) => event.result);
    this.counts.results = this.#shownResults.size;
    if (new Set(results.map(({ result }) => result)).size !== results.length) {
      this.faults.push("A match has two results.");
    }
    for (const shown of this.#shownResults) {
      if (!results.some(({ text }) => text === shown)) this.faults.push(`Shown and lost: ${shown}`);
    }
  }
}
