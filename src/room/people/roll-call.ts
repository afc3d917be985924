// Finds out who is still there. A socket can die with no word, so silence is all there is to go by.

import { AWAY_MS, QUIET_MS, SILENT_MS } from "../limits.ts";
import type { Peers } from "./peers.ts";
import type { Seating } from "./seating.ts";

/** Marks the absent as away, hangs up on the silent, and unseats those who have long been hidden. */
export function callRoll(peers: Peers, seating: Seating, now: number, running: boolean): void {
  const { turns } = seating.match.ruleset;
  for (const member of peers.members.all) {
    const peer = peers.of(member);
    // In a game of turns, silence or a hidden tab is only someone thinking.
    const lastSeenAt = turns
      ? member.droppedAt
      : (member.hiddenAt ?? member.droppedAt ?? peer?.heardAt);
    const away = now - (lastSeenAt ?? now) >= AWAY_MS;
    if ((running || turns) && (peer || away)) seating.setAway(member, away);
    if (!peer) continue;

    // A hidden tab, or any in a sleeping room, sends nothing but pings, which the room never sees.
    const quiet = !running || member.hiddenAt !== null;
    const patienceMs = quiet ? QUIET_MS : SILENT_MS;
    const silent = now - peer.heardAt >= patienceMs;
    if (silent && (!quiet || now - (peer.socket.pingedAt ?? 0) >= patienceMs)) {
      const reason = `Nothing came from this socket for ${patienceMs / 1000} s.`;
      peers.dismiss(peer, { why: "retry", reason });
    } else if (!turns && member.seat !== 0 && now >= peers.members.hiddenUntil(member)) {
      seating.unseat(member);
    }
  }
}
