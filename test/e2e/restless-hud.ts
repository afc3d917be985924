// A component that changes its text in every way that Preact allows, as an author's Hud might.

import { signal } from "@preact/signals";
import { Fragment, h, render } from "preact";
import { Random } from "../../src/sim/maths/random.ts";
import { surviveTranslation } from "../../web/translation.ts";

const random = Random.seeded(1);
const roll = (sides) => Math.floor(random.next() * sides);
const [score, bonus, flag, order, clock] = [0, 0, 0, 0, 0].map((value) => signal(value));
const twin = document.createElement("div");

const Flag = () => [null, "flag taken", h("i", null, "flag lost"), ["no ", "flag"]][flag.value % 4];
const Bonus = () => h("b", null, "x", bonus.value, h("i", null, " bonus"));

function Hud() {
  const words = ["red ", "blue ", "green "].map((word) => h(Fragment, { key: word }, word));
  const turned = [...words.slice(order.value % 3), ...words.slice(0, order.value % 4)].slice(0, 3);
  return [
    h("h2", null, "Standings"),
    h("p", null, h("bdi", null, "Rose"), " has ", score.value, score.value % 2 ? " points" : null),
    h("p", null, "now ", h(Flag), order.value % 2 ? h("u", null, " and") : null, h(Bonus), " up"),
    h("p", null, turned),
    h("p", null, "time ", clock),
    h("p", null, order.value % 5 ? "alone" : null),
    h("label", null, score.value % 3 ? "say " : null, h("input"), score.value),
  ];
}

export function start() {
  surviveTranslation(document.body);
  for (const root of [document.body, twin]) render(h(Hud), root);
}

/** Returns what the page should now read. */
export async function change() {
  [score, bonus, flag, order, clock][roll(5)].value = roll(60);
  await new Promise((rendered) => setTimeout(rendered));
  return twin.textContent;
}
