// Listens in on a room's sockets, reading only headers, to learn how well it keeps time.

import { BitReader } from "../../../src/wire/bits.ts";
import { readHeader } from "../../../src/wire/frame.ts";
import { PONG } from "../../../src/wire/messages.ts";
import { percent, quantile, sum } from "./figures.ts";

/**
 * When a room's ticks are due, on this process's clock. An acknowledgement says what the room's clock
 * read when an input came, which was no sooner than it was sent. So each gives a time that tick 0 was
 * not due before, and the latest of those is right to about a millisecond. What error there is makes
 * ticks look later. The arrival of frames would not do: it hides the time taken to make them.
 */
export class Timetable {
  zeroAt = -Infinity;

  constructor(tickMs) {
    this.tickMs = tickMs;
  }

  note(sentAt, arrivedTick) {
    this.zeroAt = Math.max(this.zeroAt, sentAt - arrivedTick * this.tickMs);
  }

  dueAt(tick) {
    return this.zeroAt + tick * this.tickMs;
  }
}

/** One player's traffic, through any number of sockets. */
export class Tap {
  /** The latest welcome, and the tick of the latest frame since. */
  welcome;
  tick = 0;
  closes = 0;
  pongs = 0;
  /** `{ at, bytes }`, and for a frame `tick`, `span` and `lateMs`. */
  down = [];
  up = [];
  #inputs = [];

  constructor(timetable) {
    this.timetable = timetable;
  }

  clear() {
    Object.assign(this, { down: [], up: [], closes: 0, pongs: 0 });
  }

  /** Call before anything else listens to the socket, so that decoding does not delay the stamp. */
  attach(socket) {
    this.socket = socket;
    const send = socket.send.bind(socket);
    socket.send = (data) => {
      this.#sent(data, performance.now());
      send(data);
    };
    socket.on("message", (data, binary) => {
      if (binary) this.#frame(new Uint8Array(data), performance.now());
      else this.#text(String(data), performance.now());
    });
    socket.on("close", () => this.closes++);
    return socket;
  }

  #sent(data, at) {
    this.up.push({ at, bytes: Buffer.byteLength(data) });
    if (typeof data === "string") return;
    const from = new BitReader(data);
    if (from.bits(8) === this.welcome.epoch) this.#inputs.push({ at, tick: from.bits(30) });
  }

  #text(text, at) {
    if (text === PONG) {
      this.pongs++;
      return;
    }
    this.down.push({ at, bytes: Buffer.byteLength(text) });
    const message = JSON.parse(text);
    if (message.type !== "welcome") return;
    this.welcome = message;
    this.tick = message.tick;
    this.#inputs = [];
  }

  #frame(frame, at) {
    const { elapsed, span, ack } = readHeader(new BitReader(frame));
    this.tick += elapsed;
    const input = ack && this.#inputs.splice(0, ack.inputs).at(-1);
    if (input) this.timetable.note(input.at, input.tick - ack.earlyTicks);
    const lateMs = at - this.timetable.dueAt(this.tick);
    this.down.push({ at, bytes: frame.length, tick: this.tick, span, lateMs });
  }
}

/** For each tick that sent frames, in order, the first of them to arrive. */
function firstFrames(frames) {
  const firsts = new Map();
  for (const frame of frames) {
    if (frame.at < (firsts.get(frame.tick)?.at ?? Infinity)) firsts.set(frame.tick, frame);
  }
  return [...firsts.values()].sort((a, b) => a.tick - b.tick);
}

/** Where viewers take turns every tick should send, so one that did not was late. */
function slotsOwed(firsts) {
  const takesTurns = firsts.some(({ tick, span }, i) => tick - firsts[i - 1]?.tick < span);
  return takesTurns ? firsts.at(-1).tick - firsts[0].tick + 1 : firsts.length;
}

/** The slope of tick against time by least squares, as a share of what it should be. */
function pace(frames, tickMs) {
  const meanAt = sum(frames.map(({ at }) => at)) / frames.length;
  const rise = sum(frames.map(({ at, tick }) => (at - meanAt) * tick));
  return (tickMs * rise) / sum(frames.map(({ at }) => (at - meanAt) ** 2));
}

/**
 * How rooms, each given as its taps, have kept time since those were cleared. A tick is on time if a
 * client has its frame before the next tick is due; only ticks that send frames can be seen. A frame
 * is on time if its client has it before the next frame is due.
 */
export function timekeeping(rooms) {
  const { tickMs } = rooms[0][0].timetable;
  const byRoom = rooms.map((taps) => taps.flatMap(({ down }) => down.filter(({ span }) => span)));
  const firsts = byRoom.map(firstFrames);
  const [frames, ticks] = [byRoom.flat(), firsts.flat()];
  const paces = firsts.map((room) => pace(room, tickMs));
  const meanSpan = sum(frames.map(({ span }) => span)) / frames.length;
  const nominalSpan = quantile(
    frames.map(({ span }) => span),
    0.05,
  );
  const slots = sum(firsts.map(slotsOwed));
  const lateness = (of) => of.map(({ lateMs }) => lateMs);
  return {
    ticksPerSecond: (Math.min(...paces) * 1000) / tickMs,
    percentOffRate: 100 * Math.max(...paces.map((share) => Math.abs(share - 1))),
    ticksOnTime: (100 * ticks.filter(({ lateMs }) => lateMs < tickMs).length) / slots,
    framesOnTime: percent(
      frames,
      ({ lateMs, span }) => lateMs < Math.min(span, nominalSpan) * tickMs,
    ),
    tickMedianMs: quantile(lateness(ticks), 0.5),
    tickP99Ms: quantile(lateness(ticks), 0.99),
    frameP99Ms: quantile(lateness(frames), 0.99),
    sendRate: Math.round(1000 / tickMs) / meanSpan,
  };
}
