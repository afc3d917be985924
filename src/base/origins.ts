// Reads ALLOWED_ORIGINS, for the Worker and for the build alike.

/** Of a list, or of text with commas or spaces between. */
export function originList(value: unknown = ""): string[] {
  return String(value).match(/[^\s,]+/g) ?? [];
}

/** In the form of an Origin header. Nothing for "*", a path, or a host with no scheme. */
export function toOrigin(entry: string): string | undefined {
  try {
    return /^https?:\/\/[^/*@?#;']+\/?$/i.test(entry) ? new URL(entry).origin : undefined;
  } catch {
    return undefined;
  }
}
