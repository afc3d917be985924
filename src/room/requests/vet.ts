// Puts a message to the owner's code before the room acts on it: a hello to `authenticate`, and a
// name or a line of chat to `screen`. The room plays on meanwhile.

import { cleanName } from "../../base/names.ts";
import type { Identification } from "../../base/owner.ts";
import { playerId } from "../../base/player-id.ts";
import type { Hello } from "../../wire/messages.ts";
import type { RoomContext } from "../context.ts";
import { cleanLine } from "../people/chat.ts";
import { ownersId } from "../people/members.ts";
import type { Peer } from "../people/peer.ts";
import type { Parsed } from "./parse.ts";

/** Calls `then` once, with the message as the owner would have it. */
export type Vetting = (then: (vetted: Parsed) => void) => void;

/** Nothing if the owner has no say in this message. */
export function vettingOf(room: RoomContext, peer: Peer, message: Parsed): Vetting | undefined {
  if (message.is === "request") return requestVetting(room, peer, message);
  const { identify } = peer.origin;
  if (message.is !== "hello" || peer.client || !(identify || room.platform.screen))
    return undefined;
  const { hello } = message;
  return (then) => {
    const identified = (who: Identification): void =>
      screenFirstName(room, hello, who, (name) =>
        then({ is: "hello", hello: { ...hello, name }, who }),
      );
    if (identify) identify(hello.token, identified);
    else identified({});
  };
}

/** A name that is refused keeps nobody out: they get the default. */
function screenFirstName(
  { platform, members }: RoomContext,
  { key, tab, name = "" }: Hello,
  who: Identification,
  then: (name: string) => void,
): void {
  const account = "refuse" in who ? undefined : who.account;
  const [player, text] = [playerId(key, account), cleanName(name)];
  const unused = "refuse" in who || !text || account?.name || members.returning(player, tab);
  if (!platform.screen) then(text);
  else if (unused) then("");
  else {
    platform.screen({ kind: "name", text, player: ownersId({ account, player }) }, (answer) =>
      then("text" in answer ? answer.text : ""),
    );
  }
}

function requestVetting(
  { platform, ledger, rations }: RoomContext,
  { member, client }: Peer,
  message: Extract<Parsed, { is: "request" }>,
): Vetting | undefined {
  const { screen } = platform;
  const { request, n } = message;
  const repeated = n !== undefined && n <= ledger.last(client);
  if (!screen || !member || repeated) return undefined;
  const says = request.type === "say";
  const renames = request.type === "rename" && !member.account?.name;
  const text = says ? cleanLine(request.text) : renames && cleanName(request.name);
  if (!text) return undefined;
  return (then) => {
    const refuse = (reason: string): void => then({ is: "misfit", n, reason });
    if (!rations.screenings.take(member, platform.now())) {
      return refuse("You are typing too fast. Wait a second.");
    }
    screen({ kind: says ? "chat" : "name", text, player: ownersId(member) }, (answer) => {
      if ("refuse" in answer) return refuse(answer.refuse);
      const { text } = answer;
      then({ ...message, request: says ? { type: "say", text } : { type: "rename", name: text } });
    });
  };
}
