// All of the SQL. The tables are in migrations/.

import type { D1Database } from "@cloudflare/workers-types";
import type { MatchResult } from "edgecade/host";
import { COLOURS, type Colour, type Profile } from "../profile.ts";

const PROFILE = "name, colour, matches, wins, fireflies";

export async function addAccount(db: D1Database, id: string, name: string): Promise<Profile> {
  const insert = `INSERT INTO accounts (id, name, colour) VALUES (?, ?, ?) RETURNING ${PROFILE}`;
  return (await db.prepare(insert).bind(id, name, COLOURS[0]).first()) as Profile;
}

export function findProfile(db: D1Database, id: string): Promise<Profile | null> {
  return db.prepare(`SELECT ${PROFILE} FROM accounts WHERE id = ?`).bind(id).first();
}

export async function setColour(db: D1Database, id: string, colour: Colour): Promise<void> {
  await db.prepare("UPDATE accounts SET colour = ? WHERE id = ?").bind(colour, id).run();
}

export async function leaders(db: D1Database): Promise<Profile[]> {
  const select = `SELECT ${PROFILE} FROM accounts WHERE matches > 0 ORDER BY fireflies DESC, wins DESC LIMIT 10`;
  return (await db.prepare(select).all<Profile>()).results;
}

/** If this rejects, Edgecade tries again. A batch is one transaction, and a repeat changes nothing. */
export async function recordResult(
  db: D1Database,
  { id, at, standings }: MatchResult,
): Promise<void> {
  const insert = db.prepare(
    "INSERT INTO results (id, player, place, score, at) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
  );
  const rows = standings
    .filter(({ player }) => player !== null)
    .map(({ player, place, score }) => insert.bind(id, player, place, score, at));
  if (rows.length > 0) await db.batch(rows);
}
