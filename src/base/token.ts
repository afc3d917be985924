/** What passes for a browser's key, or for any other id that a client makes up. */
export const TOKEN = /^[\w-]{16,64}$/;

// Not crypto.randomUUID, which plain http on a LAN does not have.
export function randomToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
