import type { RoomContext } from "../context.ts";
import type { Peer } from "../people/peer.ts";

/**
 * Does a request unless it has been done before, and answers it either way. `attempt` returns a
 * reason if it refuses. One with no number is done whenever it comes, and answered only if refused.
 */
export function answerOnce(
  room: RoomContext,
  peer: Peer,
  n: number | undefined,
  attempt: () => string | undefined,
): void {
  const { ledger } = room;
  const { client } = peer;
  const answer = (refusal: string | undefined): void => {
    if (refusal) peer.tell({ type: "refused", n, message: refusal });
    else if (n !== undefined) {
      peer.noteDone(n);
      ledger.revision++;
      room.commit();
      peer.tell({ type: "done", n });
    }
  };
  if (n === undefined) answer(attempt());
  else if (n <= ledger.last(client)) answer(ledger.refusal(client, n));
  else {
    // Noted first, because some requests write a checkpoint as they go.
    ledger.note(client, n);
    let refusal: string | undefined = "The game failed while doing that.";
    try {
      refusal = attempt();
    } finally {
      if (refusal) ledger.note(client, n, refusal);
      answer(refusal);
    }
  }
}
