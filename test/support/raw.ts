import { encodeInput } from "../../src/wire/input.ts";

export const hello = (more = {}) =>
  JSON.stringify({
    type: "hello",
    build: "test",
    key: "k".repeat(16),
    tab: "t".repeat(16),
    ...more,
  });

/** A socket into a virtual room with no client behind it, to say what no client would. */
export function rawSocket(room, identify) {
  const raw = { messages: [], frames: 0, closed: undefined };
  const socket = room.server.dial(
    {},
    identify,
  )({
    open() {},
    message(data) {
      if (typeof data === "string") raw.messages.push(JSON.parse(data));
      else raw.frames++;
    },
    close(code, reason) {
      raw.closed = { code, reason };
    },
  });
  return Object.assign(raw, socket, {
    welcome: () => raw.messages.findLast(({ type }) => type === "welcome"),
    input(values, { tick = room.world.tick, seenTick = room.world.tick, drawnTick = tick } = {}) {
      const { input } = room.ruleset;
      socket.send(
        encodeInput(input, raw.welcome().epoch, {
          tick,
          seenTick,
          drawnTick,
          cells: input.pack(values),
        }),
      );
    },
  });
}
