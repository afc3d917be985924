import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLoad } from "../asking/hooks.ts";
import { reportHere } from "../buddies/here.ts";
import { chooseName, chosenName } from "../identity.ts";
import { server } from "../server.ts";
import { Icon } from "./icon.tsx";
import { lazy } from "./lazy.tsx";
import { Problem } from "./problem.tsx";

const Rename = lazy(async () => (await import("./rename.tsx")).Rename, { ready: true });

const SIGN_IN_CODES = ["refused", "sign-in-failed", "no-token"];

/** The name that rooms and buddies will see, which is pressed to change it. */
export function PlayerName({ lead = "Playing as" }: { lead?: string }): JSX.Element | null {
  const [editing, setEditing] = useState(false);
  const chosen = chosenName.value;
  const [refused, setRefused] = useState<string>();
  const { value, pending, refusal } = useLoad(() => server.name(chosen), chosen);
  const fixed = value?.named ? value.name : undefined;
  const name = fixed ?? (refusal ? (chosen ?? "Guest") : (pending && chosen) || value?.name);
  useEffect(() => {
    // The owner's `screen` may be newer than the name, and version 0.1.0 saved one unchecked.
    if (refusal?.code !== "bad-name") return;
    setRefused(`Your name was refused. ${refusal.message}`);
    chooseName("");
  }, [refusal]);
  useEffect(() => {
    if (name) reportHere({ name });
  }, [name]);
  if (name === undefined) return null;
  const signingIn = refusal && SIGN_IN_CODES.includes(refusal.code) ? refusal.message : undefined;
  return (
    <>
      <div class="player">
        <span class="faint">{lead}</span>
        {fixed ? (
          <bdi>{name}</bdi>
        ) : (
          <button
            type="button"
            aria-label={`${name}: change your name`}
            onClick={() => setEditing(true)}
          >
            <bdi>{name}</bdi>
            <Icon name="edit" />
          </button>
        )}
        {editing && <Rename name={name} onClose={() => setEditing(false)} />}
      </div>
      <Problem text={signingIn ?? (chosen ? undefined : refused)} />
    </>
  );
}
