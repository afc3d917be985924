import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Person } from "../../../src/wire/messages.ts";
import { AskButton } from "../../asking/button.tsx";
import { AddBuddy } from "../../buddies/index.tsx";
import { blockedPlayers, mutedPlayers, toggleMute } from "../../mutes.ts";
import { settings } from "../../settings.ts";
import { Problem } from "../../ui/problem.tsx";
import type { Visit } from "../visit.ts";
import type { RoomProps } from "./props.ts";

/** A longer list than this gets a search box. */
const FEW = 12;
const LISTED = 50;

/** Everyone in the room, watchers too, and what can be done about each. */
export function People({ visit, scene, onClose }: RoomProps & { onClose(): void }): JSX.Element {
  const [search, setSearch] = useState("");
  useEffect(() => {
    visit.client.listPeople(true);
    return () => visit.client.listPeople(false);
  }, [visit]);

  const people = visit.people.value;
  const rank = ({ name, host, seat }: Person): number =>
    [name === visit.role.value?.name, host, seat !== 0, true].indexOf(true);
  const found = people
    .filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()))
    .sort((a, b) => rank(a) - rank(b));
  const playing = people.filter(({ seat }) => seat !== 0).length;
  const follow = (seat: number): void => {
    visit.client.follow(seat);
    onClose();
  };
  return (
    <>
      <p class="faint" role="status">
        {people.length > 0 ? `${playing} playing, ${people.length - playing} watching` : "Loading…"}
      </p>
      {(people.length > FEW || search) && (
        <input
          type="search"
          aria-label="Find a person"
          placeholder="Find a person"
          onInput={(e) => setSearch(e.currentTarget.value)}
        />
      )}
      <ul class="rows people">
        {found.slice(0, LISTED).map((person) => (
          <Row
            key={person.name}
            visit={visit}
            person={person}
            onFollow={scene.you ? undefined : follow}
          />
        ))}
      </ul>
      {found.length > LISTED && <p class="faint">and {found.length - LISTED} more</p>}
    </>
  );
}

interface RowProps {
  readonly visit: Visit;
  readonly person: Person;
  /** Absent while you have an avatar of your own to follow. */
  readonly onFollow: ((seat: number) => void) | undefined;
}

function Row({ visit, person, onFollow }: RowProps): JSX.Element {
  const { player, name, seat, host, connected } = person;
  const [problem, setProblem] = useState<string>();
  const role = visit.role.value;
  const you = name === role?.name;
  const mute = mutedPlayers().includes(player) ? "Unmute" : "Mute";
  const notes = [you && "you", host && "host", seat === 0 && "watching", !connected && "away"];
  return (
    <li data-player={player}>
      <p>
        <bdi>{name}</bdi>
        <small>{notes.filter(Boolean).join(" · ")}</small>
      </p>
      {!you && (
        <div class="actions">
          {onFollow && seat !== 0 && (
            <button type="button" aria-label={`Follow ${name}`} onClick={() => onFollow(seat)}>
              Follow
            </button>
          )}
          {settings.chat && player !== role?.player && !blockedPlayers().includes(player) && (
            <button type="button" aria-label={`${mute} ${name}`} onClick={() => toggleMute(player)}>
              {mute}
            </button>
          )}
          <AddBuddy player={player} name={name} />
          {visit.mayManage && (
            <AskButton
              label="Remove"
              about={name}
              class="danger"
              confirm
              request={() => visit.request((client) => client.remove(player))}
              onProblem={setProblem}
            />
          )}
        </div>
      )}
      <Problem text={problem} />
    </li>
  );
}
