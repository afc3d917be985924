/** Has no 0/O, 1/I/L, 2/Z, 5/S, 8/B or U/V to mistake for one another, and no vowels to spell with. */
const ALPHABET = "34679CDFGHJKMNPQRTWXY";
const LENGTH = 6;
const CODE = new RegExp(`^[${ALPHABET}]{${LENGTH}}$`);

export const CODE_RULE = `A room code is ${LENGTH} of the characters ${ALPHABET}, in either case.`;

export function randomCode(): string {
  const words = crypto.getRandomValues(new Uint32Array(LENGTH));
  return Array.from(words, (word) => ALPHABET[word % ALPHABET.length]).join("");
}

/** The code in its usual upper case, or nothing if `typed` cannot be one. */
export function normalCode(typed: string): string | undefined {
  const code = typed.toUpperCase();
  return CODE.test(code) ? code : undefined;
}

/** The code in whatever was pasted: a link, a message with a link in it, or a code, however spaced. */
export function findCode(pasted: string): string | undefined {
  // Phones' keyboards give full-width letters, and chat apps add marks that cannot be seen.
  const text = pasted.normalize("NFKC").replace(/\p{Cf}/gu, "");
  const linked = [...text.matchAll(/(?:\/|%2F)r(?:\/|%2F)([a-z0-9]+)/gi)].map((found) => found[1]);
  const words = text.split(/[^a-z0-9]+/i);
  return [...linked, words.join(""), ...words].map(normalCode).find(Boolean);
}
