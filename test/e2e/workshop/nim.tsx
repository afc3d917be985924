import { useEffect, useState } from "preact/hooks";
import { defineView } from "../../../web/kit/index.ts";
import { nim } from "./games.ts";

function Screen({ scene, command }) {
  const [said, setSaid] = useState("");
  const [heard, setHeard] = useState([]);
  useEffect(() => {
    for (const { values } of scene.events) setHeard((before) => [...before, values.count]);
  }, [scene]);
  const take = async (count) => setSaid((await command("take", { count })).reason ?? "Done.");
  return (
    <>
      <h2>{scene.globals.stones} stones</h2>
      <p id="clock">{Math.ceil((scene.globals.deadline - scene.tick) / scene.tickRate)}</p>
      {[1, 2, 3].map((count) => (
        <button key={count} type="button" onClick={() => take(count)}>
          Take {count}
        </button>
      ))}
      <input aria-label="Notes" />
      <p id="said">{said}</p>
      <p id="heard">{heard.join()}</p>
      <p style={{ marginTop: "40rem" }}>The foot</p>
    </>
  );
}

export default defineView({
  game: nim,
  Screen,
  sounds: { events: { taken: [{ wave: "sine", hz: 440, ms: 50 }] } },
});
