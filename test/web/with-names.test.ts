import { expect, test } from "vitest";
import { withNames } from "../../web/room/panels/with-names.tsx";

test.each([
  ["Rose wins", ["Rose", "in"], "[Rose] wins"],
  ["Ann 2 and Ann win", ["Ann", "Ann 2"], "[Ann 2] and [Ann] win"],
  ["(.*) wins", ["(.*)"], "[(.*)] wins"],
  ["A draw", ["Rose"], "A draw"],
])("%j keeps the names among %j from a translator", (sentence, names, marked) => {
  const parts = [withNames(sentence, { seats: names.map((name) => ({ name })) })].flat();
  expect(parts.map((part) => (part?.props ? `[${part.props.children}]` : part)).join("")).toBe(
    marked,
  );
});
