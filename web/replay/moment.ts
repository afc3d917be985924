// A link to a moment ends in "#t=12.5&follow=256". The page's own links keep a query, and drop this.

import { useLayoutEffect } from "preact/hooks";
import type { Viewing } from "./viewing.ts";

export function momentOf({ playback: { ms, ended, following } }: Viewing): string {
  const moment = new URLSearchParams();
  if (ms >= 1 && !ended) moment.set("t", `${Math.floor(ms) / 1000}`);
  if (following) moment.set("follow", `${following}`);
  return `${moment}` && `#${moment}`;
}

/** Goes to the moment that the address names, now and whenever that is changed. */
export function useMoment(viewing: Viewing): void {
  useLayoutEffect(() => {
    const go = (): void => {
      const moment = new URLSearchParams(location.hash.slice(1));
      // Unlike Number, this reads past a full stop or a bracket that a chat app took for part of the link.
      const number = (name: string): number => Number.parseFloat(moment.get(name) ?? "") || 0;
      if (moment.has("t")) viewing.seek(Math.round(number("t") * 1000));
      if (moment.has("follow")) viewing.follow(number("follow"));
    };
    go();
    addEventListener("hashchange", go);
    return () => removeEventListener("hashchange", go);
  }, [viewing]);
}
