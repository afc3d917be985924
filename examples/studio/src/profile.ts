// What the studio knows of a player. The rules, the Worker and the page all use it.

export const COLOURS = ["amber", "rose", "sky", "mint", "violet"] as const;
export type Colour = (typeof COLOURS)[number];

export interface Profile {
  readonly name: string;
  readonly colour: Colour;
  readonly matches: number;
  readonly wins: number;
  readonly fireflies: number;
}

export interface Session {
  readonly token: string;
  readonly profile: Profile;
}
