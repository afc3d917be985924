// This tab's socket to its player's object, and what has come over it. Loading this dials.

import "./buddies.css";
import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { systemClock } from "../../src/base/ports.ts";
import { Connection } from "../../src/client/net/connection.ts";
import { dialWebSocket } from "../../src/client/net/websocket.ts";
import {
  BUDDY_PROTOCOL,
  type BuddyRequest,
  type Contact,
  type Outcome,
  PLAYER_ID,
  type PlayerMessage,
  type Presence,
  type TabMessage,
} from "../../src/wire/buddies.ts";
import { browserKey } from "../identity.ts";
import { navigate } from "../router.ts";
import { recall, remember } from "../storage.ts";
import { here } from "./here.ts";

/** An idle socket is not watched, so an answer this late is how a dead one is found. */
const ANSWER_MS = 10_000;
/** The server cuts a name far shorter; this only keeps a pasted page within a message's size. */
const MAX_NAME_UNITS = 200;
const OFFLINE = "Buddies cannot be reached. Reconnecting…";

export const me: Signal<string | undefined> = signal(PLAYER_ID.exec(recall("player") ?? "")?.[0]);
export const connected: Signal<boolean> = signal(false);
/** Why there is no connection, once that has lasted. */
export const outage: Signal<string | undefined> = signal();
export const contacts: Signal<readonly Contact[]> = signal([]);
export const presences: Signal<Readonly<Record<string, Presence | null>>> = signal({});
/** The buddy whose messages are on show, and so need no toast. */
export const talkingTo: Signal<string | undefined> = signal();

/** Those online first. */
export const buddies: ReadonlySignal<Contact[]> = computed(() => {
  const offline = ({ player }: Contact): number => Number(!presences.value[player]);
  return contacts.value
    .filter(({ standing }) => standing === "buddy")
    .sort((a, b) => offline(a) - offline(b) || a.name.localeCompare(b.name));
});

const clock = systemClock(() => performance.now());
const answers = new Map<number, (outcome: Outcome) => void>();
let nextRef = 0;
let greetedFrom = here.peek();

const connection: Connection = new Connection(
  dialWebSocket(() => {
    const path = me.peek() ? `${me.peek()}/ws` : "ws";
    return new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/players/${path}`);
  }),
  clock,
  Math.random,
  {
    opened() {
      greetedFrom = here.peek();
      send({ type: "hello", protocol: BUDDY_PROTOCOL, key: browserKey(), ...report() });
    },
    message: (data) => receive(JSON.parse(String(data))),
    // A first visit is sent on to its own id, and a restart is over in a moment.
    lost: (failures) => disconnect(failures > 3 ? OFFLINE : undefined),
    ended: (_, reason) => disconnect(reason),
  },
);
connection.setQuiet(true);
connection.dial();
here.subscribe(() => connected.peek() && ask({ type: "here", ...report() }));
addEventListener("online", () => connection.dial());
document.addEventListener("visibilitychange", () => document.hidden || connection.dial());

function report(): { name: string | undefined; room: string | undefined } {
  const { name = recall("name"), room } = here.peek();
  return { name: name?.slice(0, MAX_NAME_UNITS), room };
}

function send(message: TabMessage): void {
  connection.send(JSON.stringify(message));
}

function receive(message: PlayerMessage): void {
  switch (message.type) {
    case "you":
      me.value = message.player;
      remember("player", message.player);
      connection.drop();
      break;
    case "contacts":
      contacts.value = message.contacts;
      if (connected.peek()) break;
      connection.trust();
      connected.value = true;
      outage.value = undefined;
      if (here.peek() !== greetedFrom) ask({ type: "here", ...report() });
      break;
    case "presence":
      presences.value = { ...presences.peek(), [message.player]: message.presence };
      break;
    case "done":
      answers.get(message.ref)?.(message);
  }
}

function disconnect(why: string | undefined): void {
  connected.value = false;
  outage.value = why;
  presences.value = {};
  for (const answer of answers.values()) answer({ refusal: why ?? OFFLINE });
}

export function ask(request: BuddyRequest): Promise<Outcome> {
  if (!connected.peek()) return Promise.resolve({ refusal: outage.peek() ?? OFFLINE });
  const ref = nextRef++;
  return new Promise((resolve) => {
    const cancel = clock.after(ANSWER_MS, () => connection.drop());
    answers.set(ref, (outcome) => {
      cancel();
      answers.delete(ref);
      resolve(outcome);
    });
    send({ ...request, ref });
  });
}

export function contactOf(player: string): Contact | undefined {
  return contacts.value.find((contact) => contact.player === player);
}

export function activity(player: string): string {
  const presence = presences.value[player];
  if (!presence) return "Offline";
  return presence.game ? `Playing ${presence.game}` : "Online";
}

export function join({ player, invitation }: Contact, room: string): void {
  if (invitation?.room === room) ask({ type: "dismiss", player });
  navigate(`/r/${room}`);
}
