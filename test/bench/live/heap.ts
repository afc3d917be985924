import { on, once } from "node:events";
import { WebSocket } from "ws";

/** What the Worker's isolate holds after a collection, buffers included. Needs `inspect`. */
export async function liveHeapBytes({ inspector }) {
  const signal = AbortSignal.timeout(60_000);
  const socket = new WebSocket(inspector);
  let id = 0;
  const call = async (method) => {
    socket.send(JSON.stringify({ id: ++id, method }));
    for await (const [data] of on(socket, "message", { signal })) {
      const answer = JSON.parse(data);
      if (answer.id !== id) continue;
      if (answer.error) throw new Error(`${method} failed: ${answer.error.message}`);
      return answer.result;
    }
  };
  try {
    await once(socket, "open", { signal });
    // Taken only for the full collection that comes first.
    await call("HeapProfiler.takeHeapSnapshot");
    const { usedSize, backingStorageSize } = await call("Runtime.getHeapUsage");
    return usedSize + backingStorageSize;
  } finally {
    socket.close();
  }
}
