// This tab's socket to its player's object, and what has come over it.

import "./buddies.css";
import { computed, effect, type ReadonlySignal, type Signal, signal } from "@preact/signals";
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
import { Refusal } from "../asking/ask.ts";
import { draftsTo, dropDraft } from "../asking/drafts.ts";
import { browserKey, chosenName } from "../identity.ts";
import { noteBlocked } from "../mutes.ts";
import { server } from "../server.ts";
import { recall, recallList, remember } from "../storage.ts";
import { here, type Whereabouts } from "./here.ts";

/** An idle socket is not watched, so an answer this late is how a dead one is found. */
const ANSWER_MS = 6000;
const MAX_SENDS = 3;
/** The server cuts a name far shorter; this only keeps a pasted page within a message's size. */
const MAX_NAME_UNITS = 200;
const OFFLINE = "Buddies cannot be reached. Reconnecting…";

/** Who the server takes this tab for. Another tab may be signed in as someone else. */
const confirmed = signal<string>();
/** Until the server has said, it is the id that this browser was last given. */
export const me: ReadonlySignal<string | undefined> = computed(
  () => confirmed.value ?? PLAYER_ID.exec(recall("player") ?? "")?.[0],
);
export const connected: Signal<boolean> = signal(false);
/** Why there is no connection, once that has lasted. */
export const outage: Signal<string | undefined> = signal();
export const contacts: Signal<readonly Contact[]> = signal([]);
export const presences: Signal<Readonly<Record<string, Presence | null>>> = signal({});

/** A request that has not been answered. Each does no harm if repeated, so a new socket resends it. */
interface Waiting {
  readonly request: BuddyRequest;
  sends: number;
  cancelWatch?(): void;
  answer(outcome: Outcome): void;
}

const clock = systemClock(() => performance.now());
const waiting = new Map<number, Waiting>();
let nextRef = 0;
/** What this socket was last told of who and where this tab is. */
let reported: string | undefined;
/** The id under which this socket was opened. */
let dialled: string | undefined;

const connection: Connection = new Connection(
  dialWebSocket(() => {
    dialled = me.peek();
    const path = dialled ? `${dialled}/ws` : "ws";
    return new WebSocket(`${server.address.replace(/^http/, "ws")}/api/players/${path}`);
  }),
  clock,
  Math.random,
  {
    get token() {
      return server.options.token;
    },
    diagnose: () => server.diagnose(),
    opened(token) {
      reported = JSON.stringify(report());
      send({ type: "hello", protocol: BUDDY_PROTOCOL, key: browserKey(), token, ...report() });
    },
    message: (data) => receive(JSON.parse(String(data))),
    // A first visit is sent on to its own id, and a restart is over in a moment.
    lost: (failures, _, reason) => disconnect(reason ?? (failures > 3 ? OFFLINE : undefined)),
    ended: (_, reason) => disconnect(reason),
  },
);

/** Call once, when the browser's key can be used. */
export function goOnline(): void {
  connection.setQuiet(true);
  connection.dial();
  effect(() => {
    const now = JSON.stringify(report());
    if (!connected.value || now === reported) return;
    reported = now;
    tell({ type: "here", ...report() });
  });
  addEventListener("online", () => connection.dial());
  document.addEventListener("visibilitychange", () => document.hidden || connection.dial());
}

function report(): Whereabouts {
  const name = chosenName.value ?? here.value.name;
  return { ...here.value, name: name?.slice(0, MAX_NAME_UNITS) };
}

function send(message: TabMessage): void {
  connection.send(JSON.stringify(message));
}

function receive(message: PlayerMessage): void {
  switch (message.type) {
    case "you":
      confirmed.value = message.player;
      remember("player", message.player);
      connection.drop();
      break;
    case "reason":
      connection.end("refused", message.reason);
      break;
    case "contacts":
      setContacts(message.contacts);
      if (connected.peek()) break;
      connection.trust();
      confirmed.value = dialled;
      outage.value = undefined;
      for (const [ref, entry] of waiting) transmit(ref, entry);
      connected.value = true;
      break;
    case "presence":
      presences.value = { ...presences.peek(), [message.player]: message.presence };
      break;
    case "done":
      waiting.get(message.ref)?.answer(message);
  }
}

function setContacts(list: readonly Contact[]): void {
  contacts.value = list;
  noteBlocked(list.filter(({ standing }) => standing === "blocked").map(({ player }) => player));
  // Someone whose request was put aside, and has ended, may ask again. That is news.
  const news = list.flatMap(newsOf);
  remember(
    "aside",
    recallList("aside")
      .filter((id) => news.includes(id))
      .join(" "),
  );
  for (const { player, lines } of list) {
    // A message that was given up for lost may have arrived after all.
    for (const { id } of draftsTo(player))
      if (lines.some((line) => line.id === id)) dropDraft(player, id);
  }
}

function disconnect(why: string | undefined): void {
  connected.value = false;
  outage.value = why;
  presences.value = {};
  for (const { sends, cancelWatch, answer } of waiting.values()) {
    cancelWatch?.();
    if (why || sends >= MAX_SENDS) answer({ refusal: why ?? OFFLINE });
  }
}

function transmit(ref: number, entry: Waiting): void {
  entry.sends++;
  entry.cancelWatch = clock.after(ANSWER_MS, () => connection.drop());
  send({ ...entry.request, ref });
}

/** Rejects with a `Refusal` unless it is granted. */
export function request(request: BuddyRequest): Promise<Outcome> {
  const ref = nextRef++;
  return new Promise((resolve, reject) => {
    const entry: Waiting = {
      request,
      sends: 0,
      answer(outcome) {
        entry.cancelWatch?.();
        waiting.delete(ref);
        if (outcome.refusal) reject(new Refusal(outcome.refusal));
        else resolve(outcome);
      },
    };
    waiting.set(ref, entry);
    if (connected.peek()) transmit(ref, entry);
    else if (outage.peek()) entry.answer({ refusal: outage.peek() });
  });
}

/** For what the page asks of its own accord, and will ask again if it still matters. */
export function tell(what: BuddyRequest): void {
  request(what).catch(() => undefined);
}

/** The ids of what awaits the player: a request, under its sender's id, or unread messages. */
export function newsOf({ player, standing, lines }: Contact): string[] {
  if (standing === "incoming") return [player];
  return lines.filter(({ unread }) => unread).map(({ id }) => id);
}
