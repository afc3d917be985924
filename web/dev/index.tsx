// The pages under /dev, which exist only under `npm start`.

import { currentPath } from "../address.ts";
import "./dev.css";
import type { JSX } from "preact";
import { CODE_RULE, normalCode } from "../../src/base/room-code.ts";
import { Ended } from "../room/ended.tsx";
import type { Site } from "../site.ts";
import { ChooseGame } from "./choose-game.tsx";
import { Pane } from "./pane.tsx";
import { PANE } from "./pane-name.ts";
import { SideBySide } from "./side-by-side.tsx";

export function DevPage({ site }: { site: Site }): JSX.Element {
  const [, , typedCode] = currentPath().split("/");
  if (!typedCode) return <ChooseGame />;
  const code = normalCode(typedCode);
  if (!code) return <Ended why="unknown-room" reason={CODE_RULE} />;
  return PANE ? <Pane site={site} code={code} /> : <SideBySide code={code} />;
}
