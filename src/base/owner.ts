// What rooms and buddies hear from the owner's own code. src/edge/doors.ts calls it, and checks its answers.

/** Someone whom the owner has recognised. */
export interface Account {
  readonly id: string;
  readonly name?: string | undefined;
  /** As JSON has it. A game reads the fields that it declares. */
  readonly profile?: Readonly<Record<string, unknown>> | undefined;
}

/** The owner's no. It is a `fault` if their code failed, and may do better next time. */
export interface Veto {
  readonly refuse: string;
  readonly fault?: boolean;
}

/** With no account they are a guest, known by their key. */
export type Identification = { readonly account?: Account | undefined } | Veto;

export interface Words {
  /** A line of `chat` is for a room, and a `message` for a buddy. */
  readonly kind: "name" | "chat" | "message";
  readonly text: string;
  /** Whose they are: the id of their account, or else their public id. */
  readonly player: string;
}

export type Screening = { readonly text: string } | Veto;

// Neither of these ever rejects.
export type Identify = (token: string | undefined) => Promise<Identification>;
export type Screen = (words: Words) => Promise<Screening>;
