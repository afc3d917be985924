import { cpSync } from "node:fs";
import { join } from "node:path";
import { testRoom } from "edgecade/testing";
import { describe, expect, test } from "vitest";
import { scratch, typeErrors } from "../support/compile.ts";
import { ROOT } from "../support/server.ts";
import { STEPS } from "../support/tutorial.ts";

const folder = scratch("tutorial");
const stages = [{ title: "The starter", apply() {} }, ...STEPS].map((step, i) => {
  const project = join(folder, `${i}`);
  cpSync(i === 0 ? join(ROOT, "template") : join(folder, `${i - 1}`), project, { recursive: true });
  step.apply(project);
  return { title: step.title, project };
});

test("the project compiles after each of the tutorial's seven steps", () => {
  expect(STEPS).toHaveLength(7);
  expect(typeErrors(folder, ["*/src/game.ts", "*/web/view.ts", "*/test"])).toEqual([]);
});

test.for(stages)("$title leaves a game that is predicted and resumes", async ({ project }) => {
  const { game } = await import(join(project, "src/game.ts"));
  const room = testRoom(game);
  const player = room.join({ roundTripMs: 200 });
  room.play();
  room.run(1000);
  const { x } = room.avatarOf(player);
  player.press({ x: 1 });
  room.run(80);
  expect(player.scene.you.x).toBeGreaterThan(x);
  expect(room.avatarOf(player).x).toBe(x);
  player.press({});
  room.run(2500);
  expect(player.corrections).toEqual([]);

  const rested = room.avatarOf(player).x;
  room.restart();
  room.run(1500);
  expect(room.avatarOf(player).x).toBe(rested);
  expect(player.scene.you.x).toBe(rested);
});

describe("the finished project's own tests", async () => {
  const { project } = stages.at(-1);
  await import(join(project, "test/game.test.ts"));
  await import(join(project, "test/ghosts.test.ts"));
});
