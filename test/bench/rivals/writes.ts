import { get } from "../../../src/sim/define/layout.ts";
import { Sim } from "../../../src/sim/state/sim.ts";
import { Slots } from "../../../src/sim/state/slots.ts";

/**
 * A match's writes cannot be timed apart from its rules. So, as for Colyseus, they are made again on a
 * copy of the world, through the same accessors and with the same tracking.
 */
export function ourWrites(sim, kinds) {
  const copy = new Sim(sim.ruleset);
  copy.slots = new Slots([...copy.rows()]);
  const mirrors = new Map();
  const surprised = new Set();

  return {
    /** Call before the journal forgets which rows had writes that it must send. */
    note() {
      for (const row of sim.surprises.changed) surprised.add(row);
    },

    /** Works out, off the clock, the writes since the last plan. Returns what makes them. */
    plan() {
      const [gone, born, foreseen, tracked] = [[], [], [], []];
      for (const [row, mirror] of mirrors) {
        if (row.exists) continue;
        gone.push(mirror);
        mirrors.delete(row);
      }
      for (const row of sim.rows()) {
        const mirror = mirrors.get(row);
        if (!mirror) {
          mirrors.set(row, row.copyInto(copy));
          born.push(mirrors.get(row));
        } else if (surprised.has(row) || !kinds[row.kind.index].once) {
          const writes = surprised.has(row) ? tracked : foreseen;
          for (const column of row.kind.columns) {
            const value = get(row, column);
            if (value !== get(mirror, column)) writes.push(mirror.handle, column.name, value);
          }
        }
      }
      surprised.clear();
      const write = (writes) => {
        for (let i = 0; i < writes.length; i += 3) writes[i][writes[i + 1]] = writes[i + 2];
      };
      return () => {
        copy.surprises = undefined;
        write(foreseen);
        copy.surprises = { changed: [], removed: [], events: [] };
        write(tracked);
        for (const row of gone) copy.remove(row);
        for (const row of born) copy.insert(row);
        // What the journal and the next `move` would do, or the copy would grow without end.
        for (const row of copy.surprises.changed) row.shadow = undefined;
        for (const row of copy.slots.removed.splice(0)) copy.slots.release(row);
        for (const kind of sim.ruleset.kinds) copy.table(kind).rows;
      };
    },
  };
}
