import { contract } from "edgecade/testing";
import { test } from "vitest";
import { game } from "../src/game.ts";

for (const { title, run } of contract(game)) test(title, run);
