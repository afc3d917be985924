import type { JSX } from "preact";

export interface ChoicesProps<Id extends string> {
  readonly label: string;
  readonly options: readonly { readonly id: Id; readonly name: string; readonly note?: string }[];
  readonly chosen: Id | undefined;
  onChoose(id: Id): void;
}

/** A row of cards, of which one is chosen. */
export function Choices<Id extends string>({
  label,
  options,
  chosen,
  onChoose,
}: ChoicesProps<Id>): JSX.Element {
  return (
    <fieldset class="choices">
      <legend>{label}</legend>
      {options.map(({ id, name, note }) => (
        <button key={id} type="button" aria-pressed={id === chosen} onClick={() => onChoose(id)}>
          <strong>{name}</strong>
          {note && <small>{note}</small>}
        </button>
      ))}
    </fieldset>
  );
}
