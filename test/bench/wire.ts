// What a socket's messages would weigh on a network. docs/performance.md states this model.

import { sum } from "./live/figures.ts";

/** TLS 1.3: a header of 5, a byte for the type, and a tag of 16. */
const RECORD_BYTES = 22;
const MAX_RECORD_BYTES = 16_384;
/** IPv4's 20, and TCP's 32 with timestamps. */
const HEADER_BYTES = 52;
const MAX_SEGMENT_BYTES = 1500 - HEADER_BYTES;
/** Linux's least delay before a bare acknowledgement. */
const ACK_DELAY_MS = 40;
const MASK_BYTES = 4;

const OTHER = { down: "up", up: "down" };

/** One message as TCP is given it: in a WebSocket frame, in TLS records of its own. */
function sealed(bytes, way) {
  const header = (bytes < 126 ? 2 : bytes < 65_536 ? 4 : 10) + (way === "up" ? MASK_BYTES : 0);
  return bytes + header + RECORD_BYTES * Math.ceil((bytes + header) / MAX_RECORD_BYTES);
}

/**
 * A socket is `{ down, up }`, each a list of `{ at, bytes }`. Returns each way's `messages`, their
 * `payload`, the bytes of the bare `acks` that go that way, and all that goes that way on the `wire`.
 */
export function weigh(socket) {
  const blank = () => ({ messages: 0, payload: 0, acks: 0, wire: 0 });
  const totals = { down: blank(), up: blank() };
  /** By way, when the segment came that its sender has yet to acknowledge. */
  const owedSince = {};
  const acknowledge = (way) => {
    totals[way].acks += HEADER_BYTES;
    totals[way].wire += HEADER_BYTES;
    owedSince[way] = undefined;
  };
  const ways = Object.keys(OTHER);
  const messages = ways.flatMap((way) => socket[way].map(({ at, bytes }) => ({ at, bytes, way })));
  for (const { at, bytes, way } of messages.sort((a, b) => a.at - b.at)) {
    for (const each of ways) if (at - owedSince[each] > ACK_DELAY_MS) acknowledge(each);
    // A segment with data carries any acknowledgement that its sender owes.
    owedSince[way] = undefined;
    totals[way].messages++;
    totals[way].payload += bytes;
    for (let left = sealed(bytes, way); left > 0; left -= MAX_SEGMENT_BYTES) {
      totals[way].wire += Math.min(left, MAX_SEGMENT_BYTES) + HEADER_BYTES;
      if (owedSince[OTHER[way]] === undefined) owedSince[OTHER[way]] = at;
      else acknowledge(OTHER[way]);
    }
  }
  for (const way of ways) if (owedSince[way] !== undefined) acknowledge(way);
  return totals;
}

/** Each figure of a second of the average socket, by name: `[unit, read]`. */
const FIGURES = {
  "payload down": ["B/s", ({ down }) => down.payload],
  "payload up": ["B/s", ({ up }) => up.payload],
  "messages down": ["/s", ({ down }) => down.messages],
  "messages up": ["/s", ({ up }) => up.messages],
  "wire down": ["B/s", ({ down }) => down.wire],
  "wire up": ["B/s", ({ up }) => up.wire],
  "wire both ways": ["B/s", ({ down, up }) => down.wire + up.wire],
  "of which bare acknowledgements": ["B/s", ({ down, up }) => down.acks + up.acks],
};

export const UNITS = Object.entries(FIGURES).map(([name, [unit]]) => [name, unit]);

/** The average socket's figures for one second, by the names in `UNITS`. */
export function perSecond(sockets, seconds) {
  const weights = sockets.map(weigh);
  const mean = (read) => sum(weights.map(read)) / sockets.length / seconds;
  return Object.fromEntries(Object.entries(FIGURES).map(([name, [, read]]) => [name, mean(read)]));
}
