// What a player may ask for, and why they may be refused.

import { cleanName, cleanText, defaultName } from "../base/names.ts";
import { type BuddyRequest, MAX_TEXT_CHARACTERS, type Outcome } from "../wire/buddies.ts";
import type { Note } from "./letters.ts";
import * as limits from "./limits.ts";
import { type Mail, NOT_A_BUDDY } from "./mail.ts";
import type { PlayerState } from "./state.ts";
import type { TabSocket } from "./tabs.ts";

const UNREACHABLE = "They could not be reached. Try again.";
const BLANK = "A message needs at least one visible character.";

export async function handleRequest(
  me: PlayerState,
  mail: Mail,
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
      return add(me, mail, player, nameFor(request));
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
      book.markRead(player, request.upTo);
      return {};
    case "dismiss":
      if (entry) entry.invitation = undefined;
      return {};
    case "say":
      return say(me, mail, socket, request);
    case "invite":
      return invite(me, mail, player, socket);
  }
  await mail.send(player);
  return {};
}

function nameFor({ player, name = "" }: { player: string; name?: string | undefined }): string {
  return cleanName(name) || defaultName({}, player);
}

function overLimit(me: PlayerState, what: limits.Sendable): Outcome | undefined {
  if (me.book.spend(what)) return undefined;
  return { refusal: `You can send ${limits.PER_MINUTE[what]} ${what} a minute. Wait a little.` };
}

async function look(me: PlayerState, player: string): Promise<Outcome> {
  try {
    const name = await me.platform.card(player);
    return name ? { name } : { refusal: "This link is not in use. Ask them for it again." };
  } catch (error) {
    me.platform.failed("buddy-unreachable", error);
    return { refusal: UNREACHABLE };
  }
}

async function add(me: PlayerState, mail: Mail, player: string, name: string): Promise<Outcome> {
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
    const refused = overLimit(me, "requests");
    if (refused) return refused;
  }
  book.use(me.name);
  book.decide(player, standing === "incoming" ? "buddy" : "outgoing", name);
  // The alarm retries a letter that fails, so the lack of a reply is not a refusal.
  const reply = await mail.send(player);
  if (reply?.standing !== "none") return {};
  return { refusal: reply.refusal ?? "They have withdrawn their request." };
}

async function say(
  me: PlayerState,
  mail: Mail,
  socket: TabSocket,
  { player, text: typed, id = crypto.randomUUID() }: Extract<BuddyRequest, { type: "say" }>,
): Promise<Outcome> {
  if (me.book.standing(player) !== "buddy") return { refusal: NOT_A_BUDDY };
  if (me.book.holds(player, id)) return {};
  // Cleaned to more than the limit, so that a long message is refused and not cut short.
  const whole = cleanText(typed, MAX_TEXT_CHARACTERS + 2, limits.MAX_MESSAGE_BYTES);
  if (!whole) return { refusal: BLANK };
  if (whole !== cleanMessage(whole)) {
    return { refusal: `A message may be at most ${MAX_TEXT_CHARACTERS} characters.` };
  }
  const refused = overLimit(me, "messages");
  if (refused) return refused;
  const answer = await me.screen(socket, "message", whole);
  if ("refuse" in answer) return { refusal: answer.refuse };
  const text = cleanMessage(answer.text);
  if (!text) return { refusal: BLANK };
  const outcome = await sendNote(mail, player, { type: "message", id, text });
  if (!outcome.refusal && me.book.standing(player) === "buddy")
    me.book.write(player, id, text, true);
  return outcome;
}

function cleanMessage(text: string): string {
  return cleanText(text, MAX_TEXT_CHARACTERS, limits.MAX_TEXT_CODE_POINTS);
}

async function invite(
  me: PlayerState,
  mail: Mail,
  player: string,
  socket: TabSocket,
): Promise<Outcome> {
  if (me.book.standing(player) !== "buddy") return { refusal: NOT_A_BUDDY };
  const refused = overLimit(me, "invitations");
  if (refused) return refused;
  const room = me.tabs.get(socket)?.room;
  const whereabouts = await me.locate(room, player);
  if (!room || !whereabouts) return { refusal: "You can invite only to a room that you are in." };
  if (whereabouts.barsGuest) return { refusal: "The host has removed them from this room." };
  if (me.tabs.get(socket)?.room === room) me.tabs.update(socket, { whereabouts });
  const entry = me.book.get(player);
  if (entry) entry.invitedTo = room;
  const { game } = whereabouts;
  return sendNote(mail, player, { type: "invitation", id: crypto.randomUUID(), game, room });
}

async function sendNote(mail: Mail, player: string, note: Note): Promise<Outcome> {
  // It may be only the reply that was lost. A second copy does no harm, and finds that out.
  const reply = (await mail.send(player, note)) ?? (await mail.send(player, note));
  return { refusal: reply ? reply.refusal : UNREACHABLE };
}
