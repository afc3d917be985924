import type { Match } from "../../match/match.ts";
import { seatFields } from "../../sim/state/sim.ts";
import type { RoomStatus } from "../../wire/api.ts";
import type { Members } from "../people/members.ts";

export function statusOf({ sim, ruleset, phase }: Match, members: Members): RoomStatus {
  const here = members.all.filter((member) => member.droppedAt === null);
  const connected = new Set(here.map((member) => member.seat));
  return {
    game: ruleset.game.id,
    level: ruleset.levelId,
    phase,
    tick: sim.tick,
    seats: ruleset.seats,
    spectators: here.filter((member) => member.seat === 0).length,
    players: sim.seats.map((seat) => {
      const { name, score, bot } = seatFields(seat);
      return { id: seat.id, name, score, bot, connected: bot || connected.has(seat.id) };
    }),
  };
}
