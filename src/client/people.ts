import {
  type ChatLine,
  KEPT_CHAT_LINES,
  type Person,
  type ServerMessage,
} from "../wire/messages.ts";

/** Who is in the room and what they have said. A list is replaced when it changes, never edited. */
export class People {
  list: readonly Person[] = [];
  chat: readonly ChatLine[] = [];

  apply(message: Extract<ServerMessage, { type: "people" | "chat" | "recap" }>): void {
    switch (message.type) {
      case "chat":
        this.chat = [...this.chat.slice(1 - KEPT_CHAT_LINES), message.line];
        break;
      case "recap":
        this.chat = message.lines;
        break;
      case "people": {
        const byName = new Map(this.list.map((person) => [person.name, person]));
        if (message.gone === "all") byName.clear();
        else for (const name of message.gone) byName.delete(name);
        for (const person of message.people) byName.set(person.name, person);
        this.list = [...byName.values()];
      }
    }
  }
}
