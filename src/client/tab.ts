type Listen = (type: string, listener: () => void, options: { signal: AbortSignal }) => void;

/** As much of a window as is needed, since this folder compiles without the DOM's types. */
export interface Tab {
  readonly origin: string;
  readonly document: { readonly hidden: boolean; readonly baseURI: string };
  readonly localStorage: {
    getItem(name: string): string | null;
    setItem(name: string, value: string): void;
  };
  addEventListener: Listen;
}

/** Absent in a script or a web worker. */
export const TAB: Tab | undefined =
  "document" in globalThis ? (globalThis as unknown as Tab) : undefined;
