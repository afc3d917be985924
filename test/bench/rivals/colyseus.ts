import { deepStrictEqual } from "node:assert";
import { Decoder, Encoder, StateView, schema, t } from "@colyseus/schema";

Encoder.BUFFER_SIZE = 8 * 1024 * 1024;

/** Colyseus puts one byte of protocol code before every patch. */
const CODE_BYTES = 1;

/** Its server pings each socket this often, with nothing in the ping or its answer. */
export const PING_MS = 3000;

/** An input by `room.sendBytes`: the code, a number for its type, and a byte a field, or two if wide. */
export function inputBytes({ columns }) {
  return CODE_BYTES + 1 + columns.reduce((sum, { bits }) => sum + Math.ceil(bits / 8), 0);
}

/** A room's state mirrored into @colyseus/schema, with a StateView for each viewer if `filtered`. */
export function colyseus(kinds, viewers, filtered) {
  const classes = kinds.map(({ name, columns }) =>
    schema(Object.fromEntries(columns.map(({ name, type }) => [name, t[type]()])), name),
  );
  const maps = kinds.map(({ name }, i) => [
    name,
    filtered ? t.map(classes[i]).view() : t.map(classes[i]),
  ]);
  const State = schema(Object.fromEntries(maps), "State");
  const state = new State();
  const encoder = new Encoder(state);
  const views = viewers.map(() => ({
    view: filtered ? new StateView() : undefined,
    held: new Set(),
  }));
  const mirrors = new Map();
  // Keys are reused, so that they stay one or two characters long.
  const keys = kinds.map(() => ({ next: 0, free: [] }));

  return {
    /** Works out, off the clock, the writes that a game would have made. Returns `write` and `show`. */
    plan(sim, sights) {
      const [gone, born, writes, entering, leaving] = [[], [], [], [], []];
      for (const [row, mirror] of mirrors) {
        if (row.exists) continue;
        gone.push(mirror);
        mirrors.delete(row);
      }
      for (const row of sim.rows()) {
        const { name, once, columns } = kinds[row.kind.index];
        const known = mirrors.get(row);
        if (known && once) continue;
        const pool = keys[row.kind.index];
        const mirror = known ?? {
          map: state[name],
          pool,
          key: pool.free.pop() ?? (pool.next++).toString(36),
          object: new classes[row.kind.index](),
        };
        if (!known) {
          mirrors.set(row, mirror);
          born.push(mirror);
        }
        for (const { name, read } of columns) {
          const value = read(row);
          if (mirror.object[name] !== value) writes.push(mirror.object, name, value);
        }
      }
      for (const { pool, key } of gone) pool.free.push(key);
      for (const [i, viewer] of filtered ? views.entries() : []) {
        const now = new Set(sights[i]);
        for (const row of now)
          if (!viewer.held.has(row)) entering.push(viewer.view, mirrors.get(row).object);
        for (const row of viewer.held)
          if (row.exists && !now.has(row)) leaving.push(viewer.view, mirrors.get(row).object);
        viewer.held = now;
      }
      const write = () => {
        for (const { map, key } of gone) map.delete(key);
        for (let i = 0; i < writes.length; i += 3) writes[i][writes[i + 1]] = writes[i + 2];
        for (const { map, key, object } of born) map.set(key, object);
      };
      const show = () => {
        for (let i = 0; i < leaving.length; i += 2) leaving[i].remove(leaving[i + 1]);
        for (let i = 0; i < entering.length; i += 2) entering[i].add(entering[i + 1]);
      };
      return { write, show };
    },

    /** Each viewer's patch, as Colyseus's own serializer makes them: one for all unless filtered. */
    encode() {
      const it = { offset: 0 };
      const shared = encoder.encode(it);
      const sharedOffset = it.offset;
      const same = filtered ? undefined : shared.slice();
      const patches = views.map(({ view }) => same ?? encoder.encodeView(view, sharedOffset, it));
      encoder.discardChanges();
      return patches;
    },

    sizeOf: (patch) => (patch.length > 0 ? patch.length + CODE_BYTES : 0),

    /** The first viewer's end. `check` throws unless it has come to hold just what it should. */
    client() {
      const decoder = new Decoder(new State());
      return {
        apply: (patch) => patch.length > 0 && decoder.decode(patch),
        check() {
          const rows = filtered ? [...views[0].held] : [...mirrors.keys()];
          const held = kinds.reduce((sum, { name }) => sum + (decoder.state[name]?.size ?? 0), 0);
          deepStrictEqual(held, rows.length);
          for (const row of rows) {
            const { key, object } = mirrors.get(row);
            deepStrictEqual(
              decoder.state[kinds[row.kind.index].name].get(key).toJSON(),
              object.toJSON(),
            );
          }
        },
      };
    },
  };
}
