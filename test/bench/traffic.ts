/** Runs a virtual room on, and returns what its average player sent and received each second. */
export function traffic(room, seconds) {
  const total = (way, what) =>
    room.players.reduce((sum, { client }) => sum + client.connection[way][what], 0);
  const totals = () => [
    total("down", "bytes"),
    total("down", "messages"),
    total("up", "bytes"),
    total("up", "messages"),
  ];
  const before = totals();
  room.run(seconds * 1000);
  const [bytesDown, messagesDown, bytesUp, messagesUp] = totals().map(
    (after, i) => (after - before[i]) / seconds / room.players.length,
  );
  return { bytesDown, messagesDown, bytesUp, messagesUp };
}
