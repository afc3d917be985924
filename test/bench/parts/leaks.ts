import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { churningRoom } from "../../support/churn.ts";

const CYCLES = 50_000;

export default function () {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const heap = () => {
    collect();
    collect();
    return process.memoryUsage().heapUsed;
  };
  const { room, churn } = churningRoom();
  // Compiled code is on the heap too, so the baseline is taken once that has settled.
  churn(CYCLES);
  const before = heap();
  churn(CYCLES);
  const grown = heap() - before;
  const { members, peers } = room.server.room;
  return [
    // The smallest object that a visitor could leave behind is larger than this.
    {
      name: "heap kept for each join-and-abandon cycle",
      value: grown / CYCLES,
      unit: "B",
      atMost: 16,
    },
    { name: "members and sockets left", value: members.size + peers.size, unit: "", atMost: 0 },
  ];
}
