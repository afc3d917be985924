import type { ComponentType, JSX } from "preact";
import { loadCode } from "../asking/code.ts";
import { useLoad } from "../asking/hooks.ts";
import { LoadProblem } from "../asking/load-problem.tsx";

interface Options<Props> {
  readonly quiet?: boolean;
  readonly ready?: boolean;
  /** What is shown while the code is on its way. */
  readonly Meanwhile?: ComponentType<NoInfer<Props>>;
}

const Loading = (): JSX.Element => <p class="faint loading">Loading…</p>;

/**
 * A component whose code is fetched when it is first shown. A `quiet` one shows nothing until then.
 * One that must be `ready` is fetched as soon as the player stirs, while the network is still up.
 */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  { quiet, ready, Meanwhile = Loading }: Options<Props> = {},
): (props: Props) => JSX.Element | null {
  let Loaded: ComponentType<Props> | undefined;
  // Shared, since a list may show the same component fifty times.
  let fetching: Promise<void> | undefined;
  const fetchCode = (): Promise<void> => {
    fetching ??= loadCode(load).then(
      (component) => {
        Loaded = component;
      },
      (refusal) => {
        fetching = undefined;
        throw refusal;
      },
    );
    return fetching;
  };
  for (const type of ready ? ["pointermove", "pointerdown", "keydown"] : []) {
    addEventListener(type, () => fetchCode().catch(() => {}), { once: true });
  }
  return (props) => {
    const loading = useLoad(fetchCode);
    if (Loaded) return <Loaded {...props} />;
    if (quiet) return null;
    return loading.refusal ? <LoadProblem {...loading} /> : <Meanwhile {...props} />;
  };
}
