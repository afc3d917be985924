// The row "group": what a room keeps from one game to the next, apart from its members.

import * as v from "valibot";
import type { ChatLine } from "../../wire/messages.ts";

export interface Group {
  readonly chat: readonly ChatLine[];
  /** The ids of players whom a host has removed. */
  readonly barred: readonly string[];
}

export type SavedGroup = Group & { readonly version: 1 };

/** Whatever changes this format must raise the version and keep reading the old one. */
const savedGroup: v.GenericSchema<SavedGroup> = v.object({
  version: v.literal(1),
  chat: v.array(
    v.object({ id: v.number(), player: v.string(), name: v.string(), text: v.string() }),
  ),
  barred: v.array(v.string()),
});

export function writeGroup({ chat, barred }: Group): SavedGroup {
  return { version: 1, chat, barred };
}

/** A damaged row opens empty, because old chat is not worth keeping a room shut for. */
export function readGroup(stored: unknown): Group {
  return v.is(savedGroup, stored) ? stored : { chat: [], barred: [] };
}
