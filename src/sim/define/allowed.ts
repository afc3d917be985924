/** The values that an adjustable setting may take, in a form that a page can make a control from. */
export type Allowed =
  | { type: "number"; min: number; max: number; whole: boolean; unit: string }
  | { type: "toggle" }
  | { type: "oneOf"; options: readonly string[] };
