// Records a room's matches. What is not yet in the archive is kept with the checkpoint. In play it
// is flushed about once a minute, and a flush that fails is made good by the next. When play stops
// there may be no next, so it leaves as a delivery.

import * as v from "valibot";
import { randomToken } from "../../base/token.ts";
import type { Match } from "../../match/match.ts";
import type { Result } from "../../match/result.ts";
import { Recorder, recordable, type SavedTail } from "../../replay/recorder.ts";
import { seatFields } from "../../sim/state/sim.ts";
import type { ReplayNews } from "../../wire/replays.ts";
import { FLUSH_RETRY_MS, MAX_TAIL_BYTES, UNSENT_SECONDS } from "../limits.ts";
import type { RoomOptions } from "../options.ts";
import type { Peer } from "../people/peer.ts";
import type { Peers } from "../people/peers.ts";
import type { Platform } from "../platform.ts";
import { type SavedRecording, type SavedTake, savedRecording } from "../stored/recording.ts";
import type { Archive, Label, Parcel } from "./archive.ts";

/** The replay that is being made. */
interface Take extends Omit<SavedTake, "tail"> {
  readonly recorder: Recorder;
}

interface Surroundings {
  readonly platform: Platform;
  readonly peers: Peers;
  readonly options: RoomOptions;
  commit(): void;
}

/** No method throws: whatever goes wrong here costs a replay, and never the match. */
export class Recording {
  /** Rises when there is something to save that would not otherwise bring a save about. */
  revision = 0;
  readonly #room: Surroundings;
  readonly #archive: Archive;
  #match: Match;
  #take: Take | undefined;
  #address = "";
  #givenUp: string | undefined;
  #latest: SavedRecording["latest"];
  /** The match's revision as of the latest frame. */
  #recorded: number | undefined;
  #flushAt = 0;

  constructor(room: Surroundings, archive: Archive, match: Match, stored: unknown) {
    this.#room = room;
    this.#archive = archive;
    this.#match = match;
    room.platform.deliveries.onTaken = ({ id }, answer) => this.#delivered(id, answer !== false);
    this.#guard(() => {
      const saved = v.parse(v.optional(savedRecording), stored);
      this.#address = saved?.address ?? "";
      this.#givenUp = saved?.givenUp;
      this.#latest = saved?.latest;
      this.#resume(saved?.take);
    });
  }

  /** Call after each tick or move, and after anything else that may have begun or ended a match. */
  update(): void {
    this.#guard(() => {
      const { id, phase, result, revision, sim } = this.#match;
      const inPlay = phase === "countdown" || phase === "playing";
      if (!this.#take && !inPlay) return;
      if (this.#take && this.#take.match !== id) this.#close();
      const take = this.#take ?? (inPlay ? this.#begin() : undefined);
      if (!take) return;
      if (phase === "playing" || phase === "results") {
        take.played ||= sim.seats.some((seat) => !seatFields(seat).bot && !seatFields(seat).away);
      }
      if (!inPlay) this.#close(result?.id === id ? result : undefined);
      else if (revision !== this.#recorded) {
        this.#recorded = revision;
        if (take.recorder.record() && take.played && take.recorder.due) this.#flush(take);
      }
    });
  }

  /** Call while play is stopped. It may never go on, so the archive gets what there is. */
  pause(): void {
    const take = this.#take;
    if (!take?.played || !this.#match.ruleset.match) return;
    if (take.recorder.seconds < take.sentSeconds + UNSENT_SECONDS) return;
    take.sentSeconds = take.recorder.seconds;
    this.#guard(() => this.#send(take.id, take.recorder.save()));
  }

  /** Call before the room turns to a fresh match, which nobody is seated in, or to the same one rebuilt. */
  adopt(match: Match): void {
    if (match.sim.seats.length === 0) this.#guard(() => this.#close());
    const saved = this.#saveTake();
    this.#take = undefined;
    this.#match = match;
    this.#guard(() => this.#resume(saved));
    this.announce();
  }

  save(): SavedRecording {
    this.update();
    const { match, turns } = this.#match.ruleset;
    // An endless game's last half minute is not worth its writes, unless the room forgets it between moves.
    const take = match || turns ? this.#saveTake() : undefined;
    const givenUp = match && this.#givenUp;
    return { version: 1, address: this.#address, givenUp, latest: this.#latest, take };
  }

  /** Call when a socket has said hello. */
  greet(peer: Peer): void {
    this.#address = peer.origin.address ?? this.#address;
    if (recordable(this.#match.ruleset)) peer.tell(this.#news);
  }

  /** Tells everyone how its replays stand. */
  announce(): void {
    this.#room.peers.tellAll(this.#news);
  }

  /** The link to the replay of a match that has just finished, if it has one. */
  linkFor({ id }: Result): string | undefined {
    this.update();
    return this.#latest?.match === id ? `${this.#address}/w/${this.#latest.id}` : undefined;
  }

  /** Why no clip can be made now, if that is so. */
  get clipProblem(): string | undefined {
    if (!this.#news.clips) return "This game has no clips.";
    if (!this.#take?.played || this.#take.recorder.seconds === 0)
      return "There is nothing to clip yet.";
    return undefined;
  }

  /** Stores the last half minute, and then tells that player how it went. */
  async clip(asker: Peer): Promise<void> {
    const { member } = asker;
    const label = this.#label(newId(), true);
    let problem: string | undefined;
    try {
      const clip = await this.#take?.recorder.clip();
      const kept = clip && (await this.#archive.store(label, { ...clip, index: 0, ended: true }));
      if (!kept) problem = "This server has no space for more clips.";
    } catch (error) {
      this.#log(error);
      problem = "The clip could not be stored. Try again in a moment.";
    }
    const outcome = problem ? { problem } : { clip: label.id };
    // They may have redialled meanwhile.
    if (member) this.#room.peers.of(member)?.tell({ ...this.#news, ...outcome });
  }

  get #news(): ReplayNews {
    const { ruleset } = this.#match;
    const { id, match } = this.#latest ?? {};
    const latest = id && this.#room.platform.deliveries.has(id) ? undefined : id;
    const clips = !ruleset.match && recordable(ruleset);
    return { type: "replays", clips, guarded: this.#room.options.players && true, match, latest };
  }

  #begin(): Take | undefined {
    const { id, ruleset, sim } = this.#match;
    if (id === this.#givenUp || !recordable(ruleset)) return undefined;
    this.#recorded = undefined;
    const recorder = new Recorder(sim);
    this.#take = { id: newId(), match: id, played: false, sentSeconds: 0, recorder };
    return this.#take;
  }

  #resume(saved: SavedTake | undefined): void {
    const { id, ruleset, revision, sim } = this.#match;
    if (!saved || !recordable(ruleset)) return;
    const { tail, ...take } = saved;
    this.#recorded = revision;
    if (take.match === id) this.#take = { ...take, recorder: new Recorder(sim, tail) };
    // A deploy has left its match unreadable.
    else if (take.played && ruleset.match) this.#send(take.id, tail);
  }

  #close(result?: Result): void {
    const take = this.#take;
    if (!take) return;
    take.recorder.end(result);
    this.#take = undefined;
    if (!take.played || !this.#match.ruleset.match) return;
    this.#send(take.id, take.recorder.save());
    if (result) this.#latest = { id: take.id, match: result.id };
  }

  #flush(take: Take): void {
    const now = this.#room.platform.now();
    if (now < this.#flushAt) return;
    this.#flushAt = now + FLUSH_RETRY_MS;
    const label = this.#label(take.id, false);
    const flushing = take.recorder.flush().then(async (chunk) => {
      const stored = !chunk || (await this.#archive.store(label, chunk));
      // What went further is from before a restart, and lacks the header of a deploy since then.
      if (stored === "overtaken") return;
      if (stored) chunk?.stored();
      else if (take === this.#take) this.#giveUp();
      this.#flushAt = 0;
      this.#keep();
    });
    flushing.catch((error) => this.#log(error));
  }

  #send(id: string, tail: SavedTail): void {
    const body: Parcel = { label: this.#label(id, false), tail };
    this.#room.platform.deliveries.add({ to: "replay", id, body, bytes: bytesOf(tail) });
    this.revision++;
  }

  #delivered(id: string, kept: boolean): void {
    if (!kept && id === this.#take?.id) {
      this.#giveUp();
      this.#keep();
    }
    if (id !== this.#latest?.id) return;
    if (!kept) {
      this.#latest = undefined;
      this.#keep();
    }
    this.announce();
  }

  /** Saves what the archive has answered. A room of turns may be put away, and forget it, before its next move. */
  #keep(): void {
    this.revision++;
    this.#room.commit();
  }

  #saveTake(): SavedTake | undefined {
    return this.#guard(() => {
      if (!this.#take) return undefined;
      const { recorder, ...take } = this.#take;
      const tail = recorder.save();
      if (bytesOf(tail) <= MAX_TAIL_BYTES) return { ...take, tail };
      throw new Error(`More than ${MAX_TAIL_BYTES} bytes of it were waiting to be stored.`);
    });
  }

  #label(id: string, clip: boolean): Label {
    const { game, levelId: level } = this.#match.ruleset;
    const { platform, options } = this.#room;
    const { players, key } = options;
    const listedBy = key === undefined ? undefined : platform.code;
    return { id, shelf: this.#archive.shelf, game: game.id, level, clip, players, listedBy };
  }

  /** What the archive already has of it still plays. */
  #giveUp(): void {
    this.#givenUp = this.#match.id;
    this.#take = this.#match.sim.witness = undefined;
  }

  #guard<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.#giveUp();
      this.#log(error);
      return undefined;
    }
  }

  #log(error: unknown): void {
    const { ruleset, sim } = this.#match;
    this.#room.platform.log({
      event: "replay-failed",
      game: ruleset.game.id,
      tick: sim.tick,
      error,
    });
  }
}

/** Random, so that a link says nothing of its room. */
function newId(): string {
  return randomToken().slice(0, 20);
}

function bytesOf({ closed, open }: SavedTail): number {
  return closed.reduce((sum, { body }) => sum + body.length, open?.draft.length ?? 0);
}
