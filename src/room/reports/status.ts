import { fieldsOf } from "../../match/match.ts";
import type { RoomStatus } from "../../wire/api.ts";
import type { Room } from "../room.ts";

export function status(room: Room): RoomStatus {
  if (!room.halted) room.faults.guard(() => room.refresh());
  const { sim, ruleset, phase } = room.match;
  const here = room.members.all.filter((member) => member.droppedAt === null);
  const connected = new Set(here.map((member) => member.seat));
  return {
    game: ruleset.game.id,
    level: ruleset.levelId,
    phase,
    tick: sim.tick,
    seats: ruleset.seats,
    spectators: here.filter((member) => member.seat === 0).length,
    players: sim.seats.map((seat) => {
      const { name, score, bot } = fieldsOf(seat);
      return { id: seat.id, name, score, bot, connected: bot || connected.has(seat.id) };
    }),
  };
}
