import { randomToken } from "../../../src/base/token.ts";
import { Connection } from "../../../src/client/net/connection.ts";
import { dialWebSocket } from "../../../src/client/net/websocket.ts";
import { encodeInput } from "../../../src/wire/input.ts";
import { KEEP_ALIVE_MS } from "../../../src/wire/messages.ts";

const JOIN_TIMEOUT_MS = 15_000;
/** About what the real client settles on over loopback. */
const LEAD_TICKS = 2;

/**
 * The real client's connection, hello, inputs and heartbeat, with nothing decoded: its tap reads the
 * tick from each frame's header. The room cannot tell the difference, and one process can run
 * thousands. It suits only players whose every change is a key's, which the real client never thins.
 */
export class LightClient {
  status = { state: "connecting" };
  mismatches = 0;
  #tap;
  #layout;
  #clock;
  #connection;
  #input = {};
  #tick = 0;
  #cancelHeartbeat;
  #answered;

  constructor({ open, build, tap, layout, clock }) {
    this.#tap = tap;
    this.#layout = layout;
    this.#clock = clock;
    const hello = { type: "hello", build, key: randomToken(), tab: randomToken() };
    this.joined = new Promise((resolve, reject) => {
      const cancel = clock.after(JOIN_TIMEOUT_MS, () =>
        this.#connection.end("left", `No frame came within ${JOIN_TIMEOUT_MS / 1000} s.`),
      );
      this.#connection = new Connection(dialWebSocket(open), clock, Math.random, {
        opened: () => this.#tell(hello),
        message: (data) => {
          if (this.#answered && String(data).includes('"refused"')) this.#answered();
          if (typeof data === "string" || this.status.state === "playing") return;
          this.status = { state: "playing" };
          this.#connection.trust();
          this.#send();
          cancel();
          resolve(this);
        },
        outwaits: () => false,
        lost: () => {
          this.status = { state: "reconnecting" };
        },
        ended: (_, reason) => {
          this.status = { state: "ended", reason };
          cancel();
          reject(new Error(reason));
        },
      });
      this.#connection.dial();
    });
  }

  setInput(input) {
    this.#input = input;
    if (this.#tap.welcome.seat !== 0) this.#send();
  }

  follow(seat) {
    this.#tell({ type: "follow", seat });
  }

  /** Resolves to the ms that the room takes to refuse something, which it does at once. */
  roundTrip() {
    const sentAt = performance.now();
    this.#tell({ type: "start" });
    return new Promise((resolve) => {
      this.#answered = () => {
        this.#answered = undefined;
        resolve(performance.now() - sentAt);
      };
    });
  }

  leave() {
    this.#tell({ type: "leave" });
    this.#connection.end("left", "You left the room.");
  }

  #tell(message) {
    this.#connection.send(JSON.stringify(message));
  }

  #send() {
    if (this.status.state !== "playing") return;
    const { welcome, tick: seenTick, timetable } = this.#tap;
    const present = (this.#clock.now() - timetable.zeroAt) / timetable.tickMs;
    // Until the first acknowledgement there is no timetable.
    const now = Number.isFinite(present) ? Math.floor(present) : seenTick;
    this.#tick = Math.max(now + LEAD_TICKS, this.#tick + 1);
    const cells = this.#layout.pack(welcome.seat === 0 ? {} : this.#input);
    const message = { tick: this.#tick, seenTick, drawnTick: seenTick, cells };
    this.#connection.send(encodeInput(this.#layout, welcome.epoch, message));
    this.#cancelHeartbeat?.();
    this.#cancelHeartbeat = this.#clock.after(KEEP_ALIVE_MS, () => this.#send());
  }
}
