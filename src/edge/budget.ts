// DAILY_BUDGET_USD. Each room estimates what it spends (room/meter.ts), and the register adds that
// up (directory/register.ts). This is what the two agree on.

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

/** What a room has spent since it last said. */
export interface Charge {
  readonly day: number;
  readonly dollars: number;
  /** As the room knows it. For a while after a deploy, the register may know another. */
  readonly budget: number;
}

/** The register's answer: what all rooms have spent today. */
export interface Total {
  readonly dollars: number;
}

/** Days start at 00:00 UTC, and are counted from 1970. */
export function today(): number {
  return Math.floor(Date.now() / DAY_MS);
}

export function endOf(day: number): number {
  return (day + 1) * DAY_MS;
}

/** Short enough to be the reason of a closing socket. */
export function budgetMessage(): string {
  const minutes = Math.ceil((endOf(today()) - Date.now()) / MINUTE_MS);
  const wait = `${Math.floor(minutes / 60)} h ${minutes % 60} min`.replace(/^0 h | 0 min$/, "");
  return `This server has used up today's budget. Play returns at 00:00 UTC, in ${wait}.`;
}
