import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { dots } from "./lobby-games.ts";
import { hello, rawSocket } from "./raw.ts";

/** A public room through which strangers pass, each abandoning it in one of five ways. */
export function churningRoom() {
  const room = new VirtualRoom(dots("slow", { seats: 6, tickRate: 5 }), { public: true });
  let count = 0;
  const visit = () => {
    const id = `${count++}`.padStart(16, "v");
    const way = count % 5;
    const raw = rawSocket(room);
    if (way !== 0) raw.send(hello({ key: id, tab: id, name: `Guest ${count}` }));
    if (raw.closed) throw new Error(`A visitor was turned away: ${raw.closed.reason}`);
    if (count % 100 === 1) raw.send('{"type":"people","open":true}');
    room.run(100);
    if (way === 1) raw.close(1000, "");
    if (way === 2) raw.send('{"type":"leave"}');
    if (way === 3) {
      raw.send('{"type":"hidden","hidden":true}');
      raw.close(1006, "");
    }
    // The rest just go silent, with or without having said hello.
  };
  return {
    room,
    /** Ends once every hold has run out and the last visitor has found that so. */
    churn(cycles) {
      for (let i = 0; i < cycles; i++) {
        visit();
        for (const kept of ["saves", "reports", "logs"]) room.server[kept].length = 0;
      }
      room.run(6 * 60_000);
      const last = rawSocket(room);
      last.send(hello());
      last.send('{"type":"leave"}');
      room.run(5000);
    },
  };
}
