// How a client that is not deployed with the server knows that it can still follow a room. Code
// cannot be hashed alike across bundlers, so this compares only what decides the meaning of the bits.

import { hashText } from "../base/hash.ts";
import type { Layout } from "../sim/define/layout.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";

/** Stands for the build in such a client's hello. test/wire/version.test.ts says when to raise it. */
export const WIRE = "wire-1";

const hashes = new WeakMap<Ruleset, number>();

/** Of a game's field tables and its rate. They depend on a room's config, so its welcome has this. */
export function hashFields(ruleset: Ruleset): number {
  const { tickRate, turns, interest, avatar, kinds, events, commands, input } = ruleset;
  const hash =
    hashes.get(ruleset) ??
    hashText(
      JSON.stringify([
        [tickRate, turns, Boolean(interest), avatar.name],
        [kinds, events, [...commands.values()], [input]].map((layouts) => layouts.map(describe)),
      ]),
    );
  hashes.set(ruleset, hash);
  return hash;
}

/** What only the server holds is never sent, and so may change freely. */
function describe(layout: Layout): unknown {
  const sent = layout.columns.filter(({ audience }) => audience !== "server");
  return [
    layout.name,
    sent.map(({ name, type, audience, min, max, step, options, width, items, index }) => [
      [name, type, audience, min, max, step, options, width, layout.initial.steps[index]],
      items && describe(items),
    ]),
  ];
}
