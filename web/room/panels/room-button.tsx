import type { JSX } from "preact";
import type { Client } from "../../../src/client/client.ts";
import type { Answer } from "../../../src/client/net/outbox.ts";
import { AskButton } from "../../asking/button.tsx";
import type { Visit } from "../visit.ts";

interface RoomButtonProps {
  readonly visit: Visit;
  readonly label: string;
  readonly class?: string;
  readonly disabled?: boolean;
  send(client: Client): Promise<Answer>;
}

/** A button over the game that asks the room for something. A refusal is shown as a notice. */
export function RoomButton({ visit, send, ...looks }: RoomButtonProps): JSX.Element {
  return (
    <AskButton
      {...looks}
      request={() => visit.request(send)}
      onProblem={(problem) => problem && visit.notify(problem)}
    />
  );
}
