import { test } from "vitest";
import { contract } from "../../src/testing/contract.ts";

export function testContract(game, options) {
  for (const { title, run } of contract(game, options)) test(title, run);
}
