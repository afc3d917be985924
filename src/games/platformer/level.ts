import type { Config } from "./config.ts";
import { type Course, parseMap } from "./map.ts";
import { type Physics, physicsOf } from "./physics.ts";
import { Route } from "./route.ts";

export interface Level extends Course, Omit<Config["levels"][string], "map"> {
  readonly physics: Physics;
  readonly route: Route;
}

export function levels(config: Config): Record<string, Level> {
  const physics = physicsOf(config);
  return Object.fromEntries(
    Object.entries(config.levels).map(([id, { map, ...looks }]) => {
      const course = parseMap(map);
      return [id, { ...looks, ...course, physics, route: new Route(course, physics) }];
    }),
  );
}
