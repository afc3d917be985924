// What the Worker asks the register about the day's spending.

import type { Env } from "./bindings.ts";
import { budgetMessage, endOf, today } from "./budget.ts";
import { askRegister } from "./calls.ts";
import { ApiError } from "./errors.ts";
import { dailyBudget } from "./variables.ts";

export interface Spending {
  /** The estimate since 00:00 UTC. */
  readonly dollars: number;
  readonly budget: number;
}

/** Nothing if there is no budget, since nothing is counted then. */
export async function readSpending(env: Env): Promise<Spending | undefined> {
  const budget = dailyBudget(env);
  if (budget === undefined) return undefined;
  const { dollars } = await askRegister(env, async (it) => it.charge());
  return { dollars, budget };
}

/** So that nobody is sent to a room where they cannot play, and none is stored for nothing. */
export async function refuseIfSpent(env: Env): Promise<void> {
  if (dailyBudget(env) === undefined) return;
  const spending = await readSpending(env).catch((error) =>
    console.warn({ event: "register-failed", error: String(error) }),
  );
  if (!spending || spending.dollars < spending.budget) return;
  const waitSeconds = Math.ceil((endOf(today()) - Date.now()) / 1000);
  throw new ApiError(503, "over-quota", budgetMessage(), waitSeconds);
}
