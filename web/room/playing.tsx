import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { reportHere } from "../buddies/here.ts";
import { setTitle, settings } from "../settings.ts";
import { lazy } from "../ui/lazy.tsx";
import { NoticeSlot, Notices } from "../ui/notices.tsx";
import { Layout } from "./layout.tsx";
import { liveSource } from "./live-source.ts";
import { Bar } from "./panels/bar.tsx";
import { announcement, PhasePanel } from "./panels/phases.tsx";
import { Standings } from "./panels/scoreboard.tsx";
import { useStandby } from "./panels/standby.tsx";
import { ChatOrTicker, OpenDialog } from "./panels/tools.tsx";
import { GameScreen, Hud } from "./panels/view-parts.tsx";
import { DrawingFailed } from "./stage/failed.tsx";
import { FirstPlay } from "./stage/input/first-play.tsx";
import { Help } from "./stage/input/help.tsx";
import { TouchControls } from "./stage/input/touch.tsx";
import { useDevices } from "./stage/input/use-devices.ts";
import { Stage } from "./stage/stage.ts";
import { useStage } from "./stage/use-stage.ts";
import { useScreenOn } from "./stage/wake-lock.ts";
import type { Visit } from "./visit.ts";

const Debug = lazy(async () => (await import("./stage/debug.tsx")).default, { quiet: true });

/** A room that has not ended: what is in each region of its layout, in each phase. */
export function Playing({ visit }: { visit: Visit }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const source = useMemo(() => liveSource(visit), [visit]);
  const stage = useStage(source, canvas);
  const ticking = !visit.view.value?.Screen && !visit.client.play?.ruleset.turns;
  useScreenOn(ticking && visit.status.value.state === "playing");
  const standby = useStandby(visit);
  const room = visit.showing.value && { visit, ...visit.showing.value };
  const { view, scene } = room ?? {};
  const inPlay = scene?.phase === "playing" || scene?.phase === "countdown";
  const steering = inPlay && scene.seat !== undefined && !view?.Screen;
  useTitleAndPresence(visit);
  useKeysForGame(steering && !visit.dialog.value);

  const devices = stage instanceof Stage ? stage.devices.value : undefined;
  const failure = stage instanceof Stage ? stage.failure.value : undefined;
  const failed = failure && <DrawingFailed failure={failure} />;
  const input = devices && view?.controls.length ? { view, devices } : undefined;
  const touch = useDevices(devices, "latest") === "touch";
  // The pads stay for the results, so that no button appears under a thumb that is still tapping.
  const lingering = scene?.phase === "results" && scene.seat && visit.dialog.value !== "chat";
  const needsPads = view?.controls.some(({ type }) => type !== "pointer");
  const pads = touch && needsPads && (steering || lingering) && input;
  return (
    <Layout
      canvas={
        !visit.view.value?.Screen && (
          <canvas
            ref={canvas}
            role="img"
            aria-label={`${view?.game.name ?? "The game"}, as it is played`}
          />
        )
      }
      screen={room && <GameScreen key={room.view.game.id} {...room} />}
      bar={<Bar visit={visit} />}
      hud={inPlay && room && <Hud key={room.view.game.id} {...room} />}
      scores={inPlay && room && <Standings {...room} />}
      centre={
        standby ??
        failed ?? (
          <>
            {room && <PhasePanel {...room} />}
            {steering && input && <FirstPlay key={input.view.game.id} {...input} />}
          </>
        )
      }
      messages={
        <>
          {visit.debug && stage && <Debug visit={visit} stage={stage} />}
          <NoticeSlot />
          {room && settings.chat && <ChatOrTicker {...room} />}
        </>
      }
      left-thumb={pads && <TouchControls thumb="left" {...pads} />}
      right-thumb={pads && <TouchControls thumb="right" {...pads} />}
      help={input && !touch && <Help {...input} />}
    >
      {room && <OpenDialog {...room} />}
      <p class="unseen" aria-live="polite">
        {room && announcement(room)}
      </p>
      <Notices>
        <p class="notice" role="status">
          {visit.notice.value}
        </p>
      </Notices>
    </Layout>
  );
}

function useTitleAndPresence(visit: Visit): void {
  const { id, name } = visit.showing.value?.view.game ?? {};
  const me = visit.role.value?.name;
  useEffect(() => {
    if (name) setTitle(name);
  }, [name]);
  useEffect(() => {
    if (me && id) reportHere({ name: me, game: id, room: visit.code });
  }, [me, id, visit]);
  useEffect(() => () => reportHere({}), []);
}

/**
 * A dialog that closes gives the focus back to its button, which Space or Enter would then press.
 * So the focus is dropped whenever play starts or resumes. Tab still goes on from that button.
 */
function useKeysForGame(steering: boolean): void {
  useLayoutEffect(() => {
    if (steering) document.querySelector<HTMLElement>("button:focus")?.blur();
  }, [steering]);
}
