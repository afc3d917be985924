import type { JSX } from "preact";
import type { Control } from "../kit/controls.ts";

const SYMBOLS: Readonly<Record<string, string>> = {
  ArrowUp: "↑",
  ArrowLeft: "←",
  ArrowDown: "↓",
  ArrowRight: "→",
};

/** Each way of working a control, as the keys that it takes. */
function ways(control: Control): string[][] {
  if (control.type === "button") return control.keys.map((code) => [code]);
  const sets = control.type === "axis" ? [control.less, control.more] : Object.values(control.keys);
  const keys = sets[0].map((_: string, way: number) => sets.flatMap((set) => set[way] ?? []));
  return control.type === "aim" ? [["Click"], ...keys] : keys;
}

export function Help({ controls }: { controls: readonly Control[] }): JSX.Element {
  return (
    <dl class="help">
      {controls.map((control) => (
        <div key={control.label}>
          <dt>{control.label}</dt>
          {ways(control).map((codes) => (
            <dd key={codes.join()}>
              {codes.map((code) => (
                <kbd key={code}>{SYMBOLS[code] ?? code.replace(/^(Key|Digit)/, "")}</kbd>
              ))}
            </dd>
          ))}
        </div>
      ))}
    </dl>
  );
}
