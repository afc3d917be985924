import {
  type ChatLine,
  KEPT_CHAT_LINES,
  type Person,
  type ServerMessage,
} from "../wire/messages.ts";

/** Who else is in the room and what they have said. Each list is replaced, never changed. */
export class Company {
  people: readonly Person[] = [];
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
        const byName = new Map(this.people.map((person) => [person.name, person]));
        if (message.gone === "all") byName.clear();
        else for (const name of message.gone) byName.delete(name);
        for (const person of message.people) byName.set(person.name, person);
        this.people = [...byName.values()];
      }
    }
  }
}
