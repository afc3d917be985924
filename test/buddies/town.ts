import { playerId } from "../../src/base/player-id.ts";
import { Player } from "../../src/buddies/player.ts";
import { VirtualClock } from "../../src/testing/clock.ts";
import { BUDDY_PROTOCOL } from "../../src/wire/buddies.ts";

export const keyOf = (name) => `key-of-${name}`.padEnd(16, "-");
export const idOf = (name) => playerId(keyOf(name));

const copy = (value) => value && JSON.parse(JSON.stringify(value));

/** Players' objects in virtual time, joined by calls that a test may delay or break. */
export class Town {
  clock = new VirtualClock();
  /** By id: `{ stored, alarmAt, sockets, player }`. */
  objects = new Map();
  /** By code: `{ game, public, players, barred }`. */
  rooms = new Map();
  failures = [];
  calls = 0;
  writes = 0;
  /** Is handed each call as a function that delivers it, and its letter. */
  carry = async (deliver) => deliver();
  /** The owner's hooks, if a test sets them first. */
  identify;
  screen;

  object(id) {
    if (!this.objects.has(id)) this.objects.set(id, { alarmAt: Infinity, sockets: new Set() });
    return this.objects.get(id);
  }

  player(id) {
    const object = this.object(id);
    if (object.player) return object.player;
    const platform = {
      clock: this.clock,
      save: (book) => {
        this.writes++;
        object.stored = copy(book);
      },
      erase: () => Object.assign(object, { stored: undefined, alarmAt: Infinity }),
      wakeBy: (at) => {
        object.alarmAt = Math.min(object.alarmAt, at);
      },
      deliver: (letter) => {
        this.calls++;
        return this.carry(() => copy(this.player(letter.to).hear(copy(letter))), letter);
      },
      card: async (other) => this.player(other).card,
      whereabouts: async (code, who, guest) => {
        const room = this.rooms.get(code);
        if (!room?.players.includes(who)) return undefined;
        return { game: room.game, public: room.public, barsGuest: room.barred?.includes(guest) };
      },
      screen: this.screen,
      failed: (event) => this.failures.push(event),
    };
    object.player = new Player(id, platform, copy(object.stored));
    for (const socket of object.sockets) {
      if (socket.kept) object.player.tabs.reopen(socket, copy(socket.kept));
    }
    return object.player;
  }

  /** Forgets everything but storage and what rides on sockets. */
  hibernate() {
    for (const object of this.objects.values()) object.player = undefined;
  }

  /** A socket to this id's object that has said nothing yet. */
  dial(id) {
    const town = this;
    const socket = {
      id,
      heard: [],
      contacts: [],
      presence: {},
      silentSince: Infinity,
      get pingedAt() {
        return Math.min(town.clock.now(), this.silentSince);
      },
      keep(tab) {
        this.kept = copy(tab);
      },
      send(text) {
        const message = JSON.parse(text);
        this.heard.push(message);
        if (message.type === "contacts") this.contacts = message.contacts;
        if (message.type === "presence") this.presence[message.player] = message.presence;
      },
      close(code, reason) {
        this.closed = { code, reason };
      },
      async write(data) {
        await town.player(id).receive(this, data);
        await town.settle();
      },
      /** Resolves to the refusal, if there is one. */
      async ask(type, other, more = {}) {
        const ref = this.heard.length;
        await this.write(JSON.stringify({ type, ref, player: other?.id, ...more }));
        const done = this.heard.findLast((message) => message.ref === ref);
        return done ? done.refusal : "unanswered";
      },
      async leave() {
        await town.player(id).closed(this);
        town.object(id).sockets.delete(this);
      },
      of(other) {
        return this.contacts.find(({ player }) => player === other.id);
      },
    };
    this.player(id).tabs.open(socket, this.identify);
    this.object(id).sockets.add(socket);
    return socket;
  }

  async arrive(name, more = {}, id = idOf(name)) {
    const socket = this.dial(id);
    const hello = { type: "hello", protocol: BUDDY_PROTOCOL, key: keyOf(name), name, ...more };
    await socket.write(JSON.stringify(hello));
    return socket;
  }

  async buddies(...names) {
    const [a, b] = [await this.arrive(names[0]), await this.arrive(names[1])];
    await a.ask("add", b);
    await b.ask("add", a);
    return [a, b];
  }

  /** Lets calls that nobody waits for finish. */
  async settle() {
    for (let turn = 0; turn < 40; turn++) await undefined;
  }

  /** Passes time, with the alarms that fall in it. */
  async run(ms) {
    const end = this.clock.now() + ms;
    for (;;) {
      const [id, next] = [...this.objects].sort(([, a], [, b]) => a.alarmAt - b.alarmAt || 0)[0];
      if (next.alarmAt > end) break;
      this.clock.run(Math.max(0, next.alarmAt - this.clock.now()));
      next.alarmAt = Infinity;
      await this.player(id).alarm();
      await this.settle();
    }
    this.clock.run(end - this.clock.now());
  }

  standing(who, other) {
    return this.object(who.id).stored?.entries[other.id]?.standing ?? "none";
  }

  get stored() {
    return [...this.objects.values()].filter((o) => o.stored || o.alarmAt < Infinity).length;
  }
}
