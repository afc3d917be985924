import { type Signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { AskButton } from "../asking/button.tsx";
import { copyText } from "../clipboard.ts";
import { removals } from "../removals.ts";
import { Layout } from "../room/layout.tsx";
import { headlineOf } from "../room/panels/headline.ts";
import { Countdown } from "../room/panels/phases.tsx";
import { LISTED, Scoreboard, type ScoreboardProps, Standings } from "../room/panels/scoreboard.tsx";
import { FullscreenToggle, SoundToggle } from "../room/panels/toggles.tsx";
import { GameScreen, Hud } from "../room/panels/view-parts.tsx";
import { withNames } from "../room/panels/with-names.tsx";
import { DrawingFailed } from "../room/stage/failed.tsx";
import { useSceneProbe, type Watched } from "../room/stage/probe.ts";
import { Stage } from "../room/stage/stage.ts";
import { useStage } from "../room/stage/use-stage.ts";
import { useScreenOn } from "../room/stage/wake-lock.ts";
import { enterRoom } from "../router.ts";
import { server } from "../server.ts";
import { setTitle } from "../settings.ts";
import { Icon } from "../ui/icon.tsx";
import { NoticeSlot, Notices } from "../ui/notices.tsx";
import { useKeys } from "./keys.ts";
import type { Watchable } from "./load.ts";
import { momentOf, useMoment } from "./moment.ts";
import { Transport } from "./transport.tsx";
import { Viewing } from "./viewing.ts";

const NOTICE_MS = 4000;

/** A replay, laid out as a room is, with its own bar above and its controls below. */
export function Watching({ id, ...watchable }: Watchable & { id: string }): JSX.Element {
  const [viewing] = useState(() => new Viewing(watchable));
  const canvas = useRef<HTMLCanvasElement>(null);
  const stage = useStage(viewing, canvas);
  const notice = useNotice();
  const [dismissed, setDismissed] = useState<string>();
  const { view } = watchable;
  useMoment(viewing);
  useKeys(viewing);
  useScreenOn(viewing.playback.playing);
  useEffect(() => setTitle(`${view.game.name} replay`), [view]);

  const { scene } = viewing.showing.value ?? {};
  const parts = scene && { view, scene, visit: viewing };
  const inPlay = scene?.phase === "playing" || scene?.phase === "countdown";
  const failure = stage instanceof Stage ? stage.failure.value : undefined;
  const flaw = flawOf(viewing);
  return (
    <Layout
      canvas={
        !view.Screen && (
          <canvas ref={canvas} role="img" aria-label={`${view.game.name}, as it was played`} />
        )
      }
      screen={parts && <GameScreen {...parts} />}
      bar={<Bar id={id} viewing={viewing} notice={notice} />}
      hud={inPlay && parts && <Hud {...parts} />}
      scores={inPlay && parts && <Standings {...parts} />}
      centre={
        <>
          {failure && <DrawingFailed failure={failure} />}
          {scene?.phase === "countdown" && <Countdown scene={scene} />}
          {scene?.phase === "results" && <Results view={view} scene={scene} />}
        </>
      }
      messages={
        <>
          {flaw && flaw !== dismissed && <Flaw text={flaw} onDismiss={() => setDismissed(flaw)} />}
          <NoticeSlot />
        </>
      }
      left-thumb={null}
      right-thumb={null}
      help={<Transport viewing={viewing} scene={scene} uses={viewing.frames.value} />}
    >
      {stage && new URLSearchParams(location.search).has("debug") && <Probe stage={stage} />}
      <Notices>
        <p class="notice" role="status">
          {notice.value}
        </p>
      </Notices>
    </Layout>
  );
}

/** Damage is owned up to from the start. Why a sound replay stops early is said when it does. */
function flawOf({ replay: { damaged, ending }, playback }: Viewing): string | undefined {
  if (damaged) return "This replay is damaged, so some of the match is missing.";
  if (!ending) return "This replay is cut off. Its match may be unfinished.";
  if (!playback.ended) return undefined;
  if (ending.reason === "too long") return "This match was too long to record to its end.";
  return ending.reason === "abandoned" ? "This match was not played to its end." : undefined;
}

function Flaw({ text, onDismiss }: { text: string; onDismiss(): void }): JSX.Element {
  return (
    <div class="panel flaw">
      <p role="status">{text}</p>
      <button type="button" class="quiet" aria-label="Dismiss" onClick={onDismiss}>
        <Icon name="close" />
      </button>
    </div>
  );
}

/** A message that is shown for a few seconds. */
function useNotice(): Signal<string | undefined> {
  const notice = useSignal<string>();
  useEffect(() => {
    const timer = setTimeout(() => {
      notice.value = undefined;
    }, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice.value]);
  return notice;
}

interface BarProps {
  readonly id: string;
  readonly viewing: Viewing;
  readonly notice: Signal<string | undefined>;
}

function Bar({ id, viewing, notice }: BarProps): JSX.Element {
  const { game } = viewing.view.value;
  const copy = async (): Promise<void> => {
    const link = `${server.address}/w/${id}${momentOf(viewing)}`;
    notice.value = (await copyText(link)) ? "Link copied." : `The link is ${link}`;
  };
  const play = async (): Promise<{ code: string }> => {
    const { levelId } = viewing.replay.header;
    const levels = (await server.games()).find(({ id }) => id === game.id)?.levels;
    const level = levels?.includes(levelId) ? levelId : undefined;
    return server.quickPlay({ game: game.id, level, avoid: removals() });
  };
  const label = "Copy link to this moment";
  return (
    <header class="bar replay-bar">
      <h1>
        <span class="game">{game.name}</span> <span class="code">Replay</span>
      </h1>
      <nav aria-label="Replay">
        <button type="button" class="tool" aria-label={label} title={label} onClick={copy}>
          <Icon name="copy" />
          <bdi translate>{label}</bdi>
        </button>
        <SoundToggle />
        <FullscreenToggle />
        <AskButton
          label="Play this game"
          class="primary"
          request={play}
          onDone={enterRoom}
          onProblem={(problem) => {
            notice.value = problem;
          }}
        />
      </nav>
    </header>
  );
}

function Results(props: Omit<ScoreboardProps, "leaders">): JSX.Element {
  return (
    <section class="panel sheet results" aria-label="Results">
      <h2>{withNames(headlineOf(props), props.scene)}</h2>
      <Scoreboard {...props} leaders={LISTED} />
    </section>
  );
}

function Probe({ stage }: { stage: Watched }): null {
  const countFrame = useSceneProbe(stage);
  useEffect(() => {
    stage.afterFrame = countFrame;
  }, [stage, countFrame]);
  return null;
}
