import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { CODE_RULE, normalCode } from "../../src/base/room-code.ts";
import { Playing } from "../room/playing.tsx";
import { Visit } from "../room/visit.ts";
import type { Site } from "../site.ts";
import { lazy } from "../ui/lazy.tsx";

const Ended = lazy(async () => (await import("../room/ended.tsx")).Ended);

export function RoomPage({ site, typedCode }: { site: Site; typedCode: string }): JSX.Element {
  const code = normalCode(typedCode);
  if (!code) return <Ended why="unknown-room" reason={CODE_RULE} />;
  return <Room site={site} code={code} />;
}

function Room({ site, code }: { site: Site; code: string }): JSX.Element {
  const [visit] = useState(() => new Visit(site, code));
  return <VisitPage visit={visit} />;
}

export function VisitPage({ visit }: { visit: Visit }): JSX.Element {
  useEffect(() => () => visit.end(), [visit]);
  const status = visit.status.value;
  if (status.state === "ended") return <Ended {...status} />;
  return <Playing visit={visit} />;
}
