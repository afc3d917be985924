/** Behind the course, from far to near. Each layer is a skyline that repeats without end. */
export interface Layer {
  readonly shape: "peaks" | "hills" | "stacks" | "clouds";
  readonly colour: string;
}

export interface Theme {
  readonly sky: readonly [top: string, bottom: string];
  readonly sun: string;
  readonly layers: readonly Layer[];
  readonly ground: string;
  readonly speck: string;
  readonly turf: string;
  readonly ledge: string;
}

export const THEMES = {
  meadow: {
    sky: ["#1b2a5e", "#e58a7b"],
    sun: "#ffe3b0",
    layers: [
      { shape: "peaks", colour: "#75598f" },
      { shape: "hills", colour: "#474a82" },
      { shape: "hills", colour: "#2f4370" },
    ],
    ground: "#1f2140",
    speck: "#2c2f57",
    turf: "#7bdc7a",
    ledge: "#e0b07a",
  },
  forge: {
    sky: ["#140d1f", "#5a1f24"],
    sun: "#ff7a3d30",
    layers: [
      { shape: "stacks", colour: "#361828" },
      { shape: "stacks", colour: "#22121f" },
    ],
    ground: "#3b3856",
    speck: "#4b486b",
    turf: "#a9aed6",
    ledge: "#e8a15c",
  },
  sky: {
    sky: ["#14307a", "#58aee6"],
    sun: "#f2f8ff",
    layers: [
      { shape: "clouds", colour: "#5b97dc" },
      { shape: "clouds", colour: "#7db3ea" },
      { shape: "clouds", colour: "#a9d0f5" },
    ],
    ground: "#2a2a62",
    speck: "#3b3b7f",
    turf: "#e9ddff",
    ledge: "#ffffff",
  },
} as const satisfies Record<string, Theme>;

/** From 0 to 1, and always the same for the same numbers. */
export function noise(a: number, b = 0): number {
  const wave = Math.sin(a * 127.1 + b * 311.7) * 43758.5453;
  return wave - Math.floor(wave);
}
