import type { Point, Seat, World } from "../../sim/index.ts";
import { release } from "./ball.ts";
import type { Soccer } from "./fields.ts";
import { forwardFor, goalOf, rivalsOf, type Team } from "./pitch.ts";

const ROW_LENGTH = 3;
const OVERRULED_MS = 8000;

function membersOf(team: Team, world: World<Soccer>): Seat<Soccer>[] {
  return world.seats.filter((seat) => seat.team === team);
}

export function join(seat: Seat<Soccer>, world: World<Soccer>, former?: Seat<Soccer>): void {
  const size = (team: Team): number => membersOf(team, world).filter((s) => s !== seat).length;
  const first = former?.team ?? "red";
  seat.team = seat.pick = size(first) <= size(rivalsOf(first)) ? first : rivalsOf(first);
}

/** Takes a seat's player off the pitch, and leaves the ball behind. */
export function sendOff({ avatar }: Seat<Soccer>, world: World<Soccer>): void {
  if (!avatar) return;
  if (avatar.hasBall) release(avatar, 0, 0, world);
  world.remove(avatar);
}

/** Moves players off the larger team: bots first, then `newcomers`, then whoever joined last. */
export function evenOut(world: World<Soccer>, newcomers: readonly Seat<Soccer>[] = []): void {
  for (;;) {
    const [red, blue] = [membersOf("red", world), membersOf("blue", world)];
    if (Math.abs(red.length - blue.length) <= 1) return;
    const larger = (red.length > blue.length ? red : blue).reverse();
    const mover =
      larger.find(({ bot }) => bot) ?? larger.find((s) => newcomers.includes(s)) ?? larger[0];
    mover.team = mover.pick = rivalsOf(mover.team);
    if (!mover.bot) mover.overruledUntil = world.tick + world.ticks(OVERRULED_MS);
    sendOff(mover, world);
  }
}

/** Gives everyone the team that they picked, as far as even teams allow. */
export function grantPicks(world: World<Soccer>): void {
  const movers = world.seats.filter(({ team, pick }) => team !== pick);
  for (const seat of movers) seat.team = seat.pick;
  evenOut(world, movers);
}

export interface Position extends Point {
  readonly role: "striker" | "outfield" | "keeper";
}

/** A seat's place in its team's own half. Humans play up front, which leaves the goal to a bot. */
export function positionOf(seat: Seat<Soccer>, world: World<Soccer>): Position {
  const { pitch } = world.config;
  const side = membersOf(seat.team, world).sort((a, b) => Number(a.bot) - Number(b.bot));
  const rank = side.indexOf(seat);
  const at = (role: Position["role"], up: number, across: number): Position => ({
    role,
    x: goalOf(seat.team, pitch).x + forwardFor(seat.team) * up * pitch.width,
    y: across * pitch.height,
  });
  if (rank === 0) return at("striker", 0.36, 0.5);
  const outfield = side.length - (side.length > 2 ? 2 : 1);
  if (rank > outfield) return at("keeper", 0.04, 0.5);
  const row = Math.floor((rank - 1) / ROW_LENGTH);
  const abreast = Math.min(ROW_LENGTH, outfield - row * ROW_LENGTH);
  const across = (((rank - 1) % ROW_LENGTH) + 1) / (abreast + 1);
  // Wingers stand forward of the middle of their row.
  return at("outfield", 0.23 - 0.06 * row + 0.3 * Math.abs(across - 0.5), across);
}
