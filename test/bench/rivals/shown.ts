// What each game has to tell a player for it to be drawn, which is all that the rival codecs carry.
// Ours also carries velocities, held keys, timers, ammunition and acknowledgements, for prediction.
// A kind marked `once` is sent when it appears and when it goes, and its flight is left to the client.

const SHOWN = {
  arena: {
    character: { fields: ["x", "y", "character", "weapon"] },
    bullet: { fields: ["x", "y", "angle", "weapon"], once: true },
    beam: { fields: ["x", "y", "angle", "length"], once: true },
    pickup: { fields: ["x", "y", "weapon", "readyAt"] },
  },
  soccer: {
    player: { fields: ["x", "y", "angle", "radius", "team", "hasBall"] },
    ball: { fields: ["x", "y", "angle", "speed"], once: true },
  },
  platformer: {
    runner: { fields: ["x", "y", "run", "post", "finished"] },
  },
  spacewar: {
    ship: { fields: ["x", "y", "heading", "thrust", "model", "shield"] },
    shot: { fields: ["x", "y", "vx", "vy", "weapon", "firedAt"], once: true },
  },
};

const isPlace = ({ name }) => name === "x" || name === "y";

/** The narrowest whole type that will do: 16 bits for a place, a velocity or a tick, 8 for most else. */
function describe(column, once) {
  const { name, index, type, min, max } = column;
  if (type === "text") return { name, type: "string", read: (row) => row.boxed[index] ?? "" };
  if (type === "flag") return { name, type: "boolean", read: (row) => row.steps[index] !== 0 };
  if (name === "score") return { name, type: "int16", read: (row) => row.steps[index] };
  if (type === "tick") return { name, type: "uint16", read: (row) => row.steps[index] & 0xffff };
  if (type === "ref") return { name, type: "uint16", read: (row) => row.steps[index] >> 8 };
  // A shot's course has to be exact, since it is never corrected. A heading or a size is only looked at.
  const wide = isPlace(column) || (max - min > 255 && (once || type === "int"));
  const scale = Math.min(1, (wide ? 0xffff : 0xff) / (max - min || 1));
  return {
    name,
    type: wide ? "uint16" : "uint8",
    read: (row) => Math.round((row.steps[index] - min) * scale),
  };
}

/** For each of a ruleset's kinds, by index: the fields to carry, and how to read each from a row. */
export function shownKinds({ game, kinds, globals, seat }) {
  return kinds.map((kind) => {
    const own = kind === globals || kind === seat;
    const { fields, once = false } = own
      ? { fields: kind.shared.map(({ name }) => name) }
      : SHOWN[game.id][kind.name];
    const columns = fields.map((name) => describe(kind.column(name), once));
    if (kind !== globals && kind.name !== "pickup")
      columns.push({ name: "seat", type: "uint16", read: (row) => row.owner >> 8 });
    return {
      name: `k${kind.index}`,
      once,
      columns: columns.map((column) => ({ ...column, name: column.name.replace("$", "") })),
    };
  });
}
