// The owner's settings, from [vars] in wrangler.toml. Any of them may arrive as text.

import { originList, toOrigin } from "../base/origins.ts";
import { DEFAULT_ALARM_MS } from "../room/time/pacer.ts";
import { ConfigError } from "../sim/define/config.ts";
import type { Build } from "../wire/build.ts";

export interface Variables {
  readonly MAX_ROOMS?: number | string;
  readonly DAILY_BUDGET_USD?: number | string;
  readonly MAX_SEATS?: number | string;
  readonly ALLOWED_ORIGINS?: string | readonly string[];
  readonly CITY_NAMES?: boolean | string;
  readonly ALARM_MS?: number | string;
  readonly REPLAY_DAYS?: number | string;
  readonly REPLAY_MB?: number | string;
  /** Overrides of each game's config.json, by game id: an object, or the same as JSON text. */
  readonly GAME_CONFIG?: unknown;
}

const MAX_ALARM_MS = 20_000;
const DEFAULT_MAX_ROOMS = 200;
/** The register of running rooms must fit in one row. */
const MOST_ROOMS = 10_000;
const DEFAULT_MAX_SEATS = 2000;
const MOST_SEATS = 0xffff;
const DEFAULT_REPLAY_DAYS = 30;
const MOST_REPLAY_DAYS = 3650;
/** A fifth of the free plan's storage. */
const DEFAULT_REPLAY_MB = 1000;
const MOST_REPLAY_MB = 100_000;

/** Throws a ConfigError that names the first wrong variable. The catalogue checks GAME_CONFIG. */
export function checkVariables(env: Variables): void {
  for (const read of [
    alarmMs,
    cityNames,
    maxRooms,
    dailyBudget,
    maxSeats,
    allowedOrigins,
    replayMs,
    replayCapBytes,
  ])
    read(env);
}

export function alarmMs({ ALARM_MS = DEFAULT_ALARM_MS }: Variables): number {
  const ms = toNumber(ALARM_MS);
  // The platform allows 30 s of CPU between events. An alarm counts as one, and a timer does not.
  if (ms >= 0 && ms <= MAX_ALARM_MS) return ms;
  throw wrong("ALARM_MS", `a number from 0 to ${MAX_ALARM_MS} (ms)`, ALARM_MS);
}

export function cityNames({ CITY_NAMES = true }: Variables): boolean {
  const word = String(CITY_NAMES).trim().toLowerCase();
  if (word === "true" || word === "false") return word === "true";
  throw wrong("CITY_NAMES", "true or false", CITY_NAMES);
}

export function maxRooms({ MAX_ROOMS = DEFAULT_MAX_ROOMS }: Variables): number {
  return whole("MAX_ROOMS", MAX_ROOMS, 0, MOST_ROOMS);
}

/** In dollars. Nothing if there is none. */
export function dailyBudget({ DAILY_BUDGET_USD = "" }: Variables): number | undefined {
  const text = typeof DAILY_BUDGET_USD === "object" ? "?" : String(DAILY_BUDGET_USD).trim();
  if (text === "") return undefined;
  // A comma may mark cents or thousands, and 0 may mean no budget or no play, so neither is guessed at.
  const dollars = Number(/^\$?\s*([\d.]+(?:e-?\d+)?)$/.exec(text)?.[1]);
  if (dollars > 0 && dollars < Infinity) return dollars;
  const allowed =
    'a number of dollars above 0 with no comma, such as 5 or 0.25, or "" for no budget';
  throw wrong("DAILY_BUDGET_USD", allowed, DAILY_BUDGET_USD);
}

export function maxSeats({ MAX_SEATS = DEFAULT_MAX_SEATS }: Variables): number {
  return whole("MAX_SEATS", MAX_SEATS, 2, MOST_SEATS);
}

/** How long a replay is kept. With 0, none is made. */
export function replayMs({ REPLAY_DAYS = DEFAULT_REPLAY_DAYS }: Variables): number {
  return whole("REPLAY_DAYS", REPLAY_DAYS, 0, MOST_REPLAY_DAYS) * 24 * 3_600_000;
}

export function replayCapBytes({ REPLAY_MB = DEFAULT_REPLAY_MB }: Variables): number {
  return whole("REPLAY_MB", REPLAY_MB, 1, MOST_REPLAY_MB) * 1_000_000;
}

/** Each in the form of an Origin header, or "*". */
export function allowedOrigins({ ALLOWED_ORIGINS = "" }: Variables): string[] {
  return originList(ALLOWED_ORIGINS).map((entry) => {
    const origin = entry === "*" ? entry : toOrigin(entry);
    if (origin) return origin;
    throw wrong("ALLOWED_ORIGINS", 'a list of origins such as https://example.com, or "*"', entry);
  });
}

/** `wrangler dev --var` reaches the Worker but not the build, which wrote the page's headers. */
export function warnOfUnframed({ ALLOWED_ORIGINS }: Variables, { framers }: Build): void {
  const named = originList(ALLOWED_ORIGINS).flatMap((entry) => toOrigin(entry) ?? []);
  const missed = named.filter((origin) => framers?.includes(origin) === false);
  if (missed.length === 0) return;
  console.warn(
    `${missed.join(", ")} may use the API but not frame the page. For that, set ALLOWED_ORIGINS in wrangler.toml or .dev.vars, not with --var.`,
  );
}

function whole(name: string, value: unknown, min: number, max: number): number {
  const number = toNumber(value);
  if (Number.isInteger(number) && number >= min && number <= max) return number;
  throw wrong(name, `a whole number from ${min} to ${max}`, value);
}

/** Stricter than Number, which makes 0 of a blank and 1 of true. */
function toNumber(value: unknown): number {
  return String(value).trim() === "" ? Number.NaN : Number(String(value));
}

function wrong(name: string, allowed: string, value: unknown): ConfigError {
  return new ConfigError(`${name} must be ${allowed}, not ${JSON.stringify(value)}.`);
}
