import type { Seat } from "edgecade";
import type { ViewProps } from "edgecade/draw";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { fits, nameOf, powerOf, type Suit, suitOf, wanted } from "../src/cards.ts";
import { type Cards, mayDraw } from "../src/game.ts";
import { Face, Pip } from "./face.tsx";
import { Hand } from "./hand.tsx";
import { SuitDialog } from "./suits.tsx";
import { cardCount, describe } from "./words.ts";

const HURRY_SECONDS = 5;
const MAX_BACKS = 7;

type Scene = ViewProps<Cards>["scene"];

export function Table({ scene, command }: ViewProps<Cards>): JSX.Element {
  const { globals, seat: you } = scene;
  const yourTurn = scene.phase === "playing" && globals.turn === you?.id;
  /** The eight for which a suit is being chosen. */
  const [eight, setEight] = useState<number>();
  /** The move that the room has yet to answer. A double tap must not make two. */
  const [sending, setSending] = useState<{ card?: number }>();
  useEffect(() => setEight(undefined), [globals.deadline]);

  async function send(move: () => Promise<unknown>, card?: number): Promise<void> {
    if (sending) return;
    setSending({ card });
    await move();
    setSending(undefined);
  }
  const play = (card: number, suit: Suit): Promise<void> =>
    send(() => command("play", { card, suit }), card);
  const drawing = !yourTurn || mayDraw(globals);

  return (
    <div class={`eights ${yourTurn ? "your-turn" : ""}`}>
      <Players scene={scene} />
      <div class="middle">
        <button
          type="button"
          class={`deck ${drawing ? "" : "passing"}`}
          aria-disabled={!yourTurn}
          onClick={() => send(() => command(drawing ? "draw" : "pass", {}))}
        >
          <b>{drawing ? "Draw" : "Pass"}</b> <small>{globals.deckSize} left</small>
        </button>
        <div class="pile" role="img" aria-label={`On the pile: the ${nameOf(globals.top)}`}>
          <Face key={globals.top} card={globals.top} />
        </div>
        <p class="called">
          <Pip suit={globals.suit} />
          {globals.suit}
        </p>
      </div>
      <ol class="moves" aria-label="Latest moves" aria-live="polite">
        {globals.moves.map((move) => (
          <li key={`${move.at} ${move.seat} ${move.deed} ${move.card}`}>
            {describe(move, you?.id)}
          </li>
        ))}
      </ol>
      <Prompt scene={scene} yourTurn={yourTurn} />
      {you && (
        <Hand
          cards={you.hand}
          playable={yourTurn ? you.hand.filter((card) => fits(card, globals)) : undefined}
          lifted={eight ?? sending?.card}
          onPlay={(card) =>
            yourTurn && powerOf(card) === "wild" ? setEight(card) : play(card, suitOf(card))
          }
        />
      )}
      {yourTurn && eight !== undefined && (
        <SuitDialog
          onClose={(suit) => {
            setEight(undefined);
            if (suit) play(eight, suit);
          }}
        />
      )}
    </div>
  );
}

/** Everyone else, from the chair after yours. */
function Players({ scene: { seats, seat: you, globals } }: { scene: Scene }): JSX.Element {
  const byChair = seats.toSorted((a, b) => a.chair - b.chair);
  const yours = byChair.findIndex(({ id }) => id === you?.id);
  const others = [...byChair.slice(yours + 1), ...byChair.slice(0, Math.max(0, yours))];
  return (
    <ol
      class={`players ${globals.backwards ? "backwards" : ""}`}
      aria-label={`Players, in ${globals.backwards ? "reverse " : ""}order of play`}
    >
      {others.map((seat) => (
        <Player key={seat.id} seat={seat} toMove={seat.id === globals.turn} />
      ))}
    </ol>
  );
}

function Player({ seat, toMove }: { seat: Readonly<Seat<Cards>>; toMove: boolean }): JSX.Element {
  const backs = Array.from({ length: Math.min(seat.handSize, MAX_BACKS) }, (_, i) => i);
  return (
    <li aria-current={toMove}>
      <span class="backs">
        {backs.map((i) => (
          <i key={i} style={{ rotate: `${(i - (backs.length - 1) / 2) * 9}deg` }} />
        ))}
      </span>
      <bdi>{seat.name}</bdi>
      <small class={seat.handSize === 1 ? "last" : ""}>
        {cardCount(seat.handSize)}
        {seat.away && ", away"}
      </small>
    </li>
  );
}

function Prompt({ scene, yourTurn }: { scene: Scene; yourTurn: boolean }): JSX.Element {
  const { globals, config, seats, seat: you } = scene;
  const playing = scene.phase === "playing";
  const seconds = playing ? Math.max(0, (globals.deadline - scene.tick) / scene.tickRate) : 0;
  const hurry = yourTurn && seconds <= HURRY_SECONDS;
  const drawn = globals.hasDrawn ? you?.hand.at(-1) : undefined;
  const mover = seats.find(({ id }) => id === globals.turn);
  const news = drawn === undefined ? "Your turn." : `You drew the ${nameOf(drawn)}.`;
  const otherwise = mayDraw(globals) ? "draw" : "pass";
  const advice = you?.hand.some((card) => fits(card, globals))
    ? `Play ${wanted(globals)}.`
    : `Nothing fits, so ${otherwise}.`;
  return (
    <div class={`prompt ${hurry ? "hurry" : ""}`}>
      <p role="status">
        {yourTurn && (
          <>
            <b>{news}</b> {advice}
          </>
        )}
      </p>
      {/* Outside the status, or a screen reader would call out every turn twice. */}
      {playing && !yourTurn && (
        <p>
          <bdi>{mover?.name}</bdi> to play
        </p>
      )}
      <span role="timer">{playing && `${Math.ceil(seconds)} s`}</span>
      <i style={{ scale: `${seconds / config.turnSeconds} 1` }} />
      <span class="unseen" role="alert">
        {hurry && "Time is nearly up."}
      </span>
    </div>
  );
}
