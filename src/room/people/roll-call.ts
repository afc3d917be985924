// Finds out who is still there. A socket can die with no word, so silence is all there is to go by.

import { AWAY_MS, QUIET_MS, SILENT_MS } from "../limits.ts";
import { longHidden } from "./members.ts";
import type { Group } from "./peers.ts";
import type { Seating } from "./seating.ts";

/** Returns whether anyone has lost their socket or their seat. In a room that is not `running`, all are quiet. */
export function callRoll(group: Group, seating: Seating, now: number, running: boolean): boolean {
  let changed = false;
  for (const member of group.members.all) {
    const peer = group.peerOf(member);
    const lastSeenAt = member.hiddenAt ?? member.droppedAt ?? peer?.heardAt ?? now;
    const away = now - lastSeenAt >= AWAY_MS;
    if (running && (peer || away)) seating.setAway(member, away);
    if (!peer) continue;

    const quiet = !running || member.hiddenAt !== null;
    const patienceMs = quiet ? QUIET_MS : SILENT_MS;
    const silent = now - peer.heardAt >= patienceMs;
    if (silent && (!quiet || now - (peer.socket.pingedAt ?? 0) >= patienceMs)) {
      group.dismiss(peer, "retry", `Nothing came from this socket for ${patienceMs / 1000} s.`);
      changed = true;
    } else if (member.seat !== 0 && longHidden(member, now)) {
      seating.release(member);
      changed = true;
    }
  }
  return changed;
}
