/** A table of cells, with (0, 0) at the top left. Fractions in `x` and `y` are rounded down. */
export interface ReadonlyGrid<Value> {
  readonly width: number;
  readonly height: number;
  /** Whether there is such a cell. To get or set any other is a mistake. */
  has(x: number, y: number): boolean;
  get(x: number, y: number): Value;
}

export interface Grid<Value> extends ReadonlyGrid<Value> {
  set(x: number, y: number, value: Value): void;
  fill(value: Value | ((x: number, y: number) => Value)): void;
}

/** Where a grid's cells are kept, row after row. */
export interface GridStore {
  read(index: number): unknown;
  write(cells: readonly (readonly [index: number, value: unknown])[]): void;
  /** Returns what to read in place of a cell that does not exist. */
  outside(x: number, y: number): unknown;
}

export class StoredGrid implements Grid<unknown> {
  readonly #store: GridStore;

  constructor(
    readonly width: number,
    readonly height: number,
    store: GridStore,
  ) {
    this.#store = store;
  }

  has(x: number, y: number): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  get(x: number, y: number): unknown {
    return this.has(x, y) ? this.#store.read(this.#index(x, y)) : this.#store.outside(x, y);
  }

  set(x: number, y: number, value: unknown): void {
    if (this.has(x, y)) this.#store.write([[this.#index(x, y), value]]);
    else this.#store.outside(x, y);
  }

  fill(value: unknown): void {
    const { width, height } = this;
    const at = typeof value === "function" ? value : (): unknown => value;
    this.#store.write(
      Array.from({ length: width * height }, (_, i) => [i, at(i % width, Math.floor(i / width))]),
    );
  }

  toJSON(): unknown[][] {
    return rowsOf(this);
  }

  #index(x: number, y: number): number {
    return Math.floor(y) * this.width + Math.floor(x);
  }
}

/** What was given for a grid, as its rows: it may be those already, or another grid. Anything else has none. */
export function rowsOf(given: unknown): unknown[][] {
  if (Array.isArray(given)) return given.map((row) => (Array.isArray(row) ? row : []));
  const grid: ReadonlyGrid<unknown> = Object(given);
  if (typeof grid.get !== "function") return [];
  return Array.from({ length: grid.height }, (_, y) =>
    Array.from({ length: grid.width }, (_, x) => grid.get(x, y)),
  );
}
