export const WHO_CAN_SEE =
  "Replays show the players' names. Whoever has this room's code can list them.";
