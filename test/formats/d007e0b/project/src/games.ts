import { game } from "./game.ts";

export const games = [game];
