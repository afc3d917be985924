// What a player may ask for, and why they may be refused.

import { cleanName, cleanText, defaultName } from "../base/names.ts";
import { type BuddyRequest, MAX_TEXT_CHARACTERS, type Outcome } from "../wire/buddies.ts";
import type { Note } from "./letters.ts";
import * as limits from "./limits.ts";
import type { Player } from "./player.ts";
import { NOT_A_BUDDY } from "./post.ts";
import type { TabSocket } from "./tabs.ts";

const UNREACHABLE = "They could not be reached. Try again.";

export async function grant(
  me: Player,
  socket: TabSocket,
  request: Exclude<BuddyRequest, { type: "here" }>,
): Promise<Outcome> {
  const { book } = me;
  if (request.type === "share") {
    book.use(me.name);
    return {};
  }
  const { player } = request;
  if (player === me.id) return { refusal: "That is you." };
  const entry = book.get(player);

  switch (request.type) {
    case "look":
      return look(me, player);
    case "add":
      return add(me, player, nameFor(request));
    case "block":
      if (entry?.standing === "blocked") return {};
      if (book.with("blocked").length >= limits.MAX_BLOCKED) {
        return { refusal: `You can block ${limits.MAX_BLOCKED} players. Unblock one first.` };
      }
      book.use(me.name);
      book.decide(player, "blocked", nameFor(request));
      break;
    case "remove":
    case "unblock":
      if (!entry || (entry.standing === "blocked") !== (request.type === "unblock")) return {};
      book.decide(player, "none");
      break;
    case "read":
      book.markRead(player);
      return {};
    case "dismiss":
      if (entry) entry.invitation = undefined;
      return {};
    case "say":
      return say(me, player, request.text);
    case "invite":
      return invite(me, player, me.tabs.get(socket)?.room);
  }
  await me.post.send(player);
  return {};
}

function nameFor({ player, name = "" }: { player: string; name?: string | undefined }): string {
  return cleanName(name) || defaultName({}, player);
}

function overspent(me: Player, deed: keyof typeof limits.PER_MINUTE): Outcome | undefined {
  if (me.book.spend(deed)) return undefined;
  return { refusal: `You can send ${limits.PER_MINUTE[deed]} ${deed} a minute. Wait a little.` };
}

async function look(me: Player, player: string): Promise<Outcome> {
  try {
    const name = await me.platform.card(player);
    return name ? { name } : { refusal: "This link is not in use. Ask them for it again." };
  } catch (error) {
    me.platform.failed("buddy-unreachable", error);
    return { refusal: UNREACHABLE };
  }
}

async function add(me: Player, player: string, name: string): Promise<Outcome> {
  const { book } = me;
  const standing = book.standing(player);
  if (standing === "buddy" || standing === "outgoing") return {};
  if (standing === "blocked") return { refusal: "You have blocked them. Unblock them first." };
  if (book.with("buddy", "outgoing").length >= limits.MAX_BUDDIES) {
    return { refusal: `You can have ${limits.MAX_BUDDIES} buddies, counting requests you sent.` };
  }
  if (standing === "none") {
    if (book.with("outgoing").length >= limits.MAX_REQUESTS) {
      return { refusal: `You already have ${limits.MAX_REQUESTS} requests unanswered.` };
    }
    const refused = overspent(me, "requests");
    if (refused) return refused;
  }
  book.use(me.name);
  book.decide(player, standing === "incoming" ? "buddy" : "outgoing", name);
  // A call that fails is retried by the alarm, so it is no refusal.
  const reply = await me.post.send(player);
  if (reply?.standing !== "none") return {};
  return { refusal: reply.refusal ?? "They have withdrawn their request." };
}

async function say(me: Player, player: string, typed: string): Promise<Outcome> {
  if (me.book.standing(player) !== "buddy") return { refusal: NOT_A_BUDDY };
  // Cleaned with room to spare, so that a long message is refused and not cut short.
  const text = cleanText(typed, MAX_TEXT_CHARACTERS + 2, limits.MAX_MESSAGE_BYTES);
  if (!text) return { refusal: "A message needs at least one visible character." };
  if (text !== cleanText(text, MAX_TEXT_CHARACTERS, limits.MAX_TEXT_CODE_POINTS)) {
    return { refusal: `A message may be at most ${MAX_TEXT_CHARACTERS} characters.` };
  }
  const id = crypto.randomUUID();
  const outcome =
    overspent(me, "messages") ?? (await pass(me, player, { type: "message", id, text }));
  if (!outcome.refusal && me.book.standing(player) === "buddy")
    me.book.write(player, id, text, true);
  return outcome;
}

async function invite(me: Player, player: string, room: string | undefined): Promise<Outcome> {
  if (me.book.standing(player) !== "buddy") return { refusal: NOT_A_BUDDY };
  const refused = overspent(me, "invitations");
  if (refused) return refused;
  const whereabouts = await me.locate(room);
  if (!room || !whereabouts) return { refusal: "You can invite only to a room that you are in." };
  const { game } = whereabouts;
  return pass(me, player, { type: "invitation", id: crypto.randomUUID(), game, room });
}

async function pass(me: Player, player: string, note: Note): Promise<Outcome> {
  const reply = await me.post.send(player, note);
  return { refusal: reply ? reply.refusal : UNREACHABLE };
}
