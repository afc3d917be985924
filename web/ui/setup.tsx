// The fields that say what a room plays, for whoever creates one and for its host afterwards.

import type { JSX } from "preact";
import type { Adjustable } from "../../src/sim/define/config.ts";
import { SKILLS, type Skill } from "../../src/sim/define/game.ts";
import type { GameSummary } from "../../src/wire/api.ts";
import type { GameChoice } from "../../src/wire/messages.ts";
import { LevelOptions } from "./level-options.tsx";

export interface Setup {
  readonly level: string;
  /** The level's own number if absent, which shrinks to fit the seats. */
  readonly bots?: number | undefined;
  readonly skill: Skill;
  /** By path. */
  readonly settings: Readonly<Record<string, unknown>>;
}

export function defaultSetup(game: GameSummary, level: string = game.levels[0]): Setup {
  return { level, skill: "easy", settings: {} };
}

/** Leaves out settings that are as the owner has them, so the room follows the owner's changes. */
export function choiceOf(game: GameSummary, { settings, ...rest }: Setup): GameChoice {
  const nested: Record<string, unknown> = {};
  for (const { path, value } of game.settings) {
    if ((settings[path] ?? value) === value) continue;
    const keys = path.split(".");
    let inner = nested;
    for (const key of keys.slice(0, -1)) {
      inner[key] ??= {};
      inner = Object(inner[key]);
    }
    inner[keys[keys.length - 1]] = settings[path];
  }
  return { game: game.id, ...rest, settings: nested };
}

interface FieldsProps {
  readonly game: GameSummary;
  readonly setup: Setup;
  onChange(setup: Setup): void;
}

export function SetupFields({ game, setup, onChange }: FieldsProps): JSX.Element {
  const { bots, maxBots } = game.details[setup.level];
  const change = (part: Partial<Setup>): void => onChange({ ...setup, ...part });
  return (
    <div class="fields">
      <label class="wide">
        Level
        <select
          value={setup.level}
          onChange={(e) => {
            const bots = setup.bots === 0 ? 0 : undefined;
            change({ level: e.currentTarget.value, bots });
          }}
        >
          <LevelOptions game={game} />
        </select>
      </label>
      {maxBots > 0 && (
        <>
          <label>
            Bots
            <input
              type="number"
              required
              min={0}
              defaultValue={setup.bots ?? bots}
              key={`${game.id} ${setup.level}`}
              onInput={(e) => change({ bots: e.currentTarget.valueAsNumber })}
            />
          </label>
          <label>
            Skill
            <select
              value={setup.skill}
              onChange={(e) => change({ skill: e.currentTarget.value as Skill })}
            >
              {SKILLS.map((skill) => (
                <option key={skill} value={skill}>
                  {capital(skill)}
                </option>
              ))}
            </select>
          </label>
          <small class="wide">Each player after the first takes a bot's place.</small>
        </>
      )}
      {game.settings.map((setting) => (
        <Setting
          key={`${game.id} ${setting.path}`}
          setting={{ ...setting, value: setup.settings[setting.path] ?? setting.value }}
          onChange={(value) => change({ settings: { ...setup.settings, [setting.path]: value } })}
        />
      ))}
    </div>
  );
}

function Setting({
  setting,
  onChange,
}: {
  setting: Adjustable;
  onChange(value: unknown): void;
}): JSX.Element {
  switch (setting.type) {
    case "toggle":
      return (
        <label class="check">
          <input
            type="checkbox"
            checked={setting.value === true}
            onChange={(e) => onChange(e.currentTarget.checked)}
          />
          {setting.label}
        </label>
      );
    case "oneOf":
      return (
        <label>
          {setting.label}
          <select value={String(setting.value)} onChange={(e) => onChange(e.currentTarget.value)}>
            {setting.options.map((option) => (
              <option key={option} value={option}>
                {capital(option)}
              </option>
            ))}
          </select>
        </label>
      );
    case "number":
      return (
        <label>
          <span>
            {setting.label} <small>{`${setting.min}–${setting.max} ${setting.unit}`}</small>
          </span>
          <input
            type="number"
            required
            min={setting.min}
            max={setting.max}
            step={setting.whole ? 1 : "any"}
            defaultValue={String(setting.value)}
            onInput={(e) => onChange(e.currentTarget.valueAsNumber)}
          />
        </label>
      );
  }
}

function capital(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
