import type { JSX } from "preact";
import { useState } from "preact/hooks";

export interface ChoicesProps<Id extends string> {
  readonly label: string;
  readonly options: readonly { readonly id: Id; readonly name: string; readonly note?: string }[];
  readonly chosen: Id | undefined;
  /** If it returns a promise, as `command` does, that card is busy until it settles. */
  onChoose(id: Id): void;
}

/** A row of cards, of which one is chosen. */
export function Choices<Id extends string>({
  label,
  options,
  chosen,
  onChoose,
}: ChoicesProps<Id>): JSX.Element {
  const [asked, setAsked] = useState<Id>();
  const choose = async (id: Id): Promise<void> => {
    setAsked(id);
    await onChoose(id);
    setAsked((latest) => (latest === id ? undefined : latest));
  };
  return (
    <fieldset class="choices">
      <legend>{label}</legend>
      {options.map(({ id, name, note }) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === chosen}
          aria-busy={id === asked}
          onClick={() => choose(id)}
        >
          <strong>{name}</strong>
          {note && <small>{note}</small>}
        </button>
      ))}
    </fieldset>
  );
}
