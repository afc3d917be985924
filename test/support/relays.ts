// Puts the real relays in front of a virtual room. Each is an object that can be killed, stalled or
// put away, and is `hopMs` from the room.

import { Crowd } from "../../src/relay/crowd.ts";
import { Relay } from "../../src/relay/relay.ts";
import { BUILD } from "../../src/testing/server.ts";
import { CLOSE_ABNORMAL, PING, PONG } from "../../src/wire/messages.ts";

/** Timers that die with their object, and a count of what it has been sent in each second. */
class VirtualObject {
  timers = new Set();
  perSecond = new Map();

  constructor(clock) {
    this.clock = clock;
  }

  get platform() {
    return { now: () => this.clock.now(), after: (ms, run) => this.after(ms, run) };
  }

  after(ms, run) {
    const cancel = this.clock.after(ms, () => {
      this.timers.delete(cancel);
      run();
    });
    this.timers.add(cancel);
    return () => this.timers.delete(cancel) && cancel();
  }

  count() {
    const second = Math.floor(this.clock.now() / 1000);
    this.perSecond.set(second, (this.perSecond.get(second) ?? 0) + 1);
  }

  dropTimers() {
    for (const cancel of this.timers) cancel();
    this.timers.clear();
  }
}

class VirtualRelay extends VirtualObject {
  sockets = new Map();
  wires = new Set();
  dials = 0;
  #held;

  constructor(front, number) {
    super(front.clock);
    Object.assign(this, { front, number });
    this.#boot();
  }

  /** Whether the platform would bill it. */
  get awake() {
    return this.timers.size > 0 || this.wires.size > 0 || this.#held !== undefined;
  }

  after(ms, run) {
    return super.after(ms, () => this.#run(run));
  }

  /** A message or a call from outside. */
  enter(work) {
    this.count();
    this.#run(work);
  }

  stall(ms) {
    if (this.#held) return;
    const held = [];
    this.#held = held;
    this.clock.after(ms, () => {
      this.#held = undefined;
      for (const work of held) work();
    });
  }

  kill() {
    this.dropTimers();
    this.#held?.splice(0);
    for (const wire of this.wires) wire.cut();
    const orphans = [...this.sockets.values()];
    this.sockets.clear();
    this.#boot();
    for (const socket of orphans) socket.events.close(CLOSE_ABNORMAL, "");
  }

  hibernate() {
    if (this.awake)
      throw new Error("The platform puts no relay away while it has a timer or a link.");
    this.#boot();
  }

  hold(id, events) {
    const open = () => this.sockets.has(id);
    const socket = {
      events,
      send: (data) => open() && events.message(data),
      close: (code, reason) => this.sockets.delete(id) && events.close(code, reason),
    };
    this.sockets.set(id, socket);
    this.enter(() => {
      this.relay.connect(id, socket);
      this.clock.after(0, () => open() && events.open());
    });
    return {
      send: (data) => {
        if (!open()) return;
        if (data !== PING) return this.enter(() => this.relay.receive(id, data));
        socket.pingedAt = this.clock.now();
        events.message(PONG);
      },
      close: (code) => this.sockets.delete(id) && this.enter(() => this.relay.disconnect(id, code)),
    };
  }

  #run(work) {
    if (this.#held) this.#held.push(work);
    else work();
  }

  #boot() {
    this.relay = new Relay(
      { ...this.platform, dial: (events) => this.#dial(events) },
      this.sockets,
    );
  }

  #dial(events) {
    const { front, relay, clock } = this;
    const link = () => front.crowd.link(this.number);
    const up = (work) => clock.after(front.hopMs, () => front.wires.has(wire) && front.enter(work));
    const down = (work) => clock.after(front.hopMs, () => relay === this.relay && this.enter(work));
    const wire = {
      send: (batch) => down(() => events.message(batch)),
      close(code) {
        front.wires.delete(wire);
        down(() => events.close(code));
      },
      cut: () => {
        this.wires.delete(wire);
        up(() => front.wires.delete(wire) && link().detach(wire));
      },
    };
    this.dials++;
    this.wires.add(wire);
    clock.after(front.hopMs, () =>
      front.enter(() => {
        front.wires.add(wire);
        down(() => events.open());
        link().attach(wire);
      }),
    );
    return { send: (batch) => up(() => link().receive(wire, batch)), close: wire.cut };
  }
}

/** The room's side. It takes over `dial`, `restart` and `hibernate` of the room's server. */
export class VirtualCrowd extends VirtualObject {
  relays = [];
  wires = new Set();
  /** Every version of the row "relays" so far. */
  rows = [];
  /** How many of the next summonses will never arrive. */
  lostSummonses = 0;
  #lives = 0;

  /** `shares` replaces the engine's own, so that a few players can be a crowd. */
  constructor({ clock, server }, { shares, hopMs = 1 } = {}) {
    super(clock);
    Object.assign(this, { server, shares, hopMs });
    const [dial, restart, hibernate] = ["dial", "restart", "hibernate"].map((name) =>
      server[name].bind(server),
    );
    const reboot = (how) => () => {
      if (how === hibernate && this.timers.size > 0) throw new Error("The room has a timer.");
      this.dropTimers();
      for (const wire of this.wires) wire.close(CLOSE_ABNORMAL);
      this.#boot();
      how();
      this.crowd.resume();
    };
    Object.assign(server, { restart: reboot(restart), hibernate: reboot(hibernate) });
    server.relayed = () => this.crowd.sockets;
    server.dial = (place, identify) => (events) => {
      this.count();
      const ticket = this.crowd.route(server.origin(place, identify));
      if (ticket) return this.#relay(ticket.relay).hold(ticket.id, events);
      const { send, close } = dial(place, identify)(events);
      return { send: (data) => this.enter(() => send(data)), close };
    };
    this.#boot();
  }

  enter(work) {
    this.count();
    work();
  }

  /** A deploy resets every object at once. */
  deploy() {
    for (const relay of this.relays) relay?.kill();
    this.server.restart();
  }

  #relay(number) {
    this.relays[number] ??= new VirtualRelay(this, number);
    return this.relays[number];
  }

  #boot() {
    const platform = {
      ...this.platform,
      build: BUILD,
      // So that the tickets' numbers go round.
      seed: 2 ** 32 - 5 + 1e6 * this.#lives++,
      room: () => this.server.room,
      soon: (run) => this.after(0, run),
      summon: (number) => {
        if (this.lostSummonses > 0) return void this.lostSummonses--;
        const relay = this.#relay(number);
        this.clock.after(this.hopMs, () => relay.enter(() => relay.relay.summon()));
      },
      save: (row) => this.rows.push(structuredClone(row)),
    };
    this.crowd = new Crowd(platform, this.rows.at(-1), this.shares && (() => this.shares));
  }
}
