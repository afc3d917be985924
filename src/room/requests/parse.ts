// Checks the text that clients send.

import * as v from "valibot";
import { parseJson } from "../../base/json.ts";
import { SKILLS } from "../../sim/define/game.ts";
import { get, type Layout, type Plain } from "../../sim/define/layout.ts";
import { WireError } from "../../wire/bits.ts";
import type { ClientMessage } from "../../wire/messages.ts";

const token = v.pipe(v.string(), v.regex(/^[\w-]{16,64}$/, "must be 16 to 64 letters or digits"));
const bots = {
  bots: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
  skill: v.optional(v.picklist(SKILLS)),
};
const just = <const Type extends string>(
  type: Type,
): v.ObjectSchema<{ type: v.LiteralSchema<Type, undefined> }, undefined> =>
  v.object({ type: v.literal(type) });

const request = v.variant(
  "type",
  [
    v.object({
      type: v.literal("hello"),
      build: v.string(),
      key: token,
      tab: token,
      name: v.optional(v.string()),
      watch: v.optional(v.boolean()),
      hidden: v.optional(v.boolean()),
      idleMs: v.optional(v.pipe(v.number(), v.minValue(0))),
    }),
    v.object({ type: v.literal("hidden"), hidden: v.boolean() }),
    v.object({ type: v.literal("rename"), name: v.string() }),
    v.object({
      type: v.literal("command"),
      name: v.string(),
      values: v.record(v.string(), v.unknown()),
      game: v.optional(v.string()),
    }),
    v.object({ type: v.literal("follow"), seat: v.pipe(v.number(), v.integer()) }),
    v.object({ type: v.literal("watch"), watch: v.boolean() }),
    v.object({ type: v.literal("people"), open: v.boolean() }),
    v.object({ type: v.literal("say"), text: v.string() }),
    v.object({
      type: v.literal("game"),
      game: v.string(),
      level: v.optional(v.string()),
      settings: v.optional(v.unknown()),
      ...bots,
    }),
    v.object({ type: v.literal("bots"), ...bots }),
    v.object({ type: v.literal("remove"), player: v.string() }),
    just("resync"),
    just("wake"),
    just("start"),
    just("continue"),
    just("leave"),
  ],
  "is not a known message type",
);

export function parseRequest(text: string): ClientMessage {
  return parseJson(text, request, (misfit) => {
    if (!misfit) return new WireError("A text message must be JSON.");
    return new WireError(`${misfit.path ?? "message"}: ${misfit.message}`);
  });
}

/** A command's values, which must be ones that its fields can hold. */
export function checkCommand(layout: Layout, values: Plain): Plain {
  for (const [name, value] of Object.entries(values)) {
    if (typeof value !== typeof layout.column(name)?.initial) {
      throw new WireError(`The command "${layout.name}" has no ${typeof value} field "${name}".`);
    }
  }
  const cells = layout.pack(values);
  for (const column of layout.columns) {
    const value = values[column.name];
    if (value === undefined || column.type === "angle") continue;
    const kept = get(cells, column);
    const fits = column.smooth
      ? Math.abs(Number(kept) - Number(value)) <= column.step
      : kept === value;
    if (!fits)
      throw new WireError(`The command "${layout.name}" does not allow that ${column.name}.`);
  }
  return layout.unpack(cells);
}
