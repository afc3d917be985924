// Cloudflare's list prices for Durable Objects on the paid plan, beyond its allowance, in dollars.
// The daily budget and the benchmarks both go by these.

const PER_REQUEST = 0.15 / 1e6;
const PER_GB_SECOND = 12.5 / 1e6;
const PER_ROW = 1 / 1e6;
const MESSAGES_PER_REQUEST = 20;
const OBJECT_GB = 0.128;

/** Cloudflare keeps an object running until a write is replicated. This is a guess at how long. */
export const REPLICATION_MS = 50;

/** What objects have used of all that is billed by the piece. */
export interface Usage {
  readonly requests?: number;
  readonly alarms?: number;
  /** Those that come in on a socket. Those that go out are free. */
  readonly messages?: number;
  /** Written. Setting the alarm is one. */
  readonly rows?: number;
  readonly awakeMs?: number;
}

export interface Bill {
  readonly requests: number;
  readonly duration: number;
  readonly rows: number;
  readonly gbSeconds: number;
  readonly dollars: number;
}

export function price(usage: Usage): Bill {
  const { requests: calls = 0, alarms = 0, messages = 0, awakeMs = 0 } = usage;
  const gbSeconds = (awakeMs / 1000) * OBJECT_GB;
  const requests = (calls + alarms + messages / MESSAGES_PER_REQUEST) * PER_REQUEST;
  const duration = gbSeconds * PER_GB_SECOND;
  const rows = (usage.rows ?? 0) * PER_ROW;
  return { requests, duration, rows, gbSeconds, dollars: requests + duration + rows };
}
