import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { encode } from "uqr";
import { InviteBuddies } from "../../buddies/index.tsx";
import { copyText } from "../../clipboard.ts";
import { whoCanSee } from "../../replay/words.ts";
import type { RoomProps } from "./props.ts";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function Invite({ visit, view }: RoomProps): JSX.Element {
  const { link } = visit;
  const [outcome, setOutcome] = useState<string>();
  const copy = async (): Promise<void> =>
    setOutcome((await copyText(link)) ? "Link copied." : "Select the link and copy it by hand.");
  const share = (): void => {
    navigator.share({ title: `Join my game of ${view.game.name}`, url: link }).catch((error) => {
      if (error.name !== "AbortError") void copy();
    });
  };
  return (
    <>
      <QrCode text={link} />
      <p class="code large">{visit.code}</p>
      <div class="entry">
        <input
          aria-label="Room link"
          readOnly
          value={link}
          onFocus={(e) => e.currentTarget.select()}
        />
        <button type="button" class="primary" onClick={copy}>
          Copy
        </button>
        {"share" in navigator && (
          <button type="button" onClick={share}>
            Share…
          </button>
        )}
      </div>
      <p class="faint" role="status">
        {outcome ?? "The link works for 30 days after it was last used, whatever the game."}
      </p>
      {visit.replays.value && <small>{whoCanSee(visit.replays.value)}</small>}
      <InviteBuddies />
      {LOOPBACK.test(new URL(link).hostname) && (
        <small>
          This address works only on this computer. For phones on your network, run{" "}
          <code>npm start -- --ip 0.0.0.0</code> and open the network address that it prints.
        </small>
      )}
    </>
  );
}

function QrCode({ text }: { text: string }): JSX.Element {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { ecc: "M", border: 4 });
    const cells = data.flatMap((row, y) =>
      row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
    );
    return { size, path: cells.join("") };
  }, [text]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
      <path d={path} />
    </svg>
  );
}
