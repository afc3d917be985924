import type { JSX } from "preact";
import type { Devices } from "../../../input/index.ts";
import { useDevices } from "./use-devices.ts";

/** The controls, as they are on the device that the player is using. */
export function Help({ devices }: { devices: Devices }): JSX.Element {
  const help = useDevices(devices, "help");
  return (
    <dl class="help">
      {help?.map(({ label, ways }) => (
        <div key={label}>
          <dt>{label}</dt>
          {ways.map((names) => (
            <dd key={names.join()}>
              {names.map((name) => (
                <kbd key={name} translate={name.length > 1}>
                  {name}
                </kbd>
              ))}
            </dd>
          ))}
        </div>
      ))}
    </dl>
  );
}
