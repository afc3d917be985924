// What pages use of buddies. Each piece loads when it is first shown, so none delays a game.

import type { ComponentType, FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";

export { reportHere } from "./here.ts";

function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  failure?: string,
): FunctionComponent<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return (props) => {
    const [state, setState] = useState<"loading" | "loaded" | "failed">("loading");
    useEffect(() => {
      load().then(
        (component) => {
          Loaded = component;
          setState("loaded");
        },
        () => setState("failed"),
      );
    }, []);
    if (Loaded) return <Loaded {...props} />;
    return state === "failed" && failure ? <p role="alert">{failure}</p> : null;
  };
}

const FAILURE = "Buddies could not be loaded. Reload the page.";

/** Mount once, on every page: it is what puts the player online. */
export const BuddyToasts: FunctionComponent = lazy(async () => (await import("./live.ts")).Toasts);

/** For a room's list of people. Shows nothing beside yourself. */
export const AddBuddy: FunctionComponent<{ player: string; name: string }> = lazy(
  async () => (await import("./live.ts")).AddBuddy,
);

/** For a room's menu. It holds no form, so it may sit inside one. */
export const InviteBuddies: FunctionComponent = lazy(
  async () => (await import("./live.ts")).InviteBuddies,
  FAILURE,
);

export const BuddyPanel: FunctionComponent = lazy(
  async () => (await import("./panel.tsx")).Panel,
  FAILURE,
);

/** The page at /b/:id. */
export const BuddyLinkPage: FunctionComponent<{ player: string }> = lazy(
  async () => (await import("./link-page.tsx")).LinkPage,
  FAILURE,
);
