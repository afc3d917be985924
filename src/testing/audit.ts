import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";
import type { VirtualPlayer } from "./player.ts";

function describe(row: Row, seatId: number): string {
  const columns = [
    ...row.kind.shared,
    ...(seatId !== 0 && row.owner === seatId ? row.kind.ownerOnly : []),
  ];
  const values = row.kind.unpack(row);
  return `${row.kind.name} ${row.id} of ${row.owner}: ${columns.map(({ name }) => `${name}=${JSON.stringify(values[name])}`).join(" ")}`;
}

/**
 * Compares what a player with no lag holds with the server's state after every frame, and throws
 * at the first difference. Returns a function that says how many rows have been compared.
 */
export function audit(player: VirtualPlayer, server: () => Sim): () => number {
  let compared = 0;
  player.onMessage = (data) => {
    const { play, mismatches } = player.client;
    if (mismatches > 0)
      throw new Error(`A client's state failed its checksum near tick ${server().tick}.`);
    if (typeof data === "string" || !play || play.frozen) return;
    const truth = server();
    const where = `${truth.ruleset.game.id}, tick ${truth.tick}`;
    for (const row of play.confirmed.rows()) {
      const real = truth.get(row.id);
      const [held, expected] = [describe(row, play.seatId), real && describe(real, play.seatId)];
      if (held !== expected)
        throw new Error(`${where}: a client holds\n  ${held}\nbut the server has\n  ${expected}`);
      compared++;
    }
    if (truth.ruleset.interest) return;
    for (const row of truth.rows()) {
      if (row.kind.rules.visible || play.confirmed.get(row.id)) continue;
      throw new Error(`${where}: a client lacks ${describe(row, 0)}`);
    }
  };
  return () => compared;
}
