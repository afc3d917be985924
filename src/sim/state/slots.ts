/** The slot of a row that is not in a world, or was removed so long ago that nothing refers to it. */
export const NO_SLOT = 0;

interface Slotted {
  slot: number;
}

/**
 * Gives each row a small number of its own. Code that keeps notes about rows can then use an array,
 * where a Map would cost a big room a hash lookup for every row that every viewer holds.
 */
export class Slots {
  /** An array this long has an element for every slot. */
  size = NO_SLOT + 1;
  /** Where removed rows are listed, for whoever keeps the notes to `release` when done with them. */
  removed: Slotted[] | undefined = undefined;
  readonly #free: number[] = [];

  take(): number {
    return this.#free.pop() ?? this.size++;
  }

  release(row: Slotted): void {
    this.#free.push(row.slot);
    row.slot = NO_SLOT;
  }
}
