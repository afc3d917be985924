/** Has no 0/O, 1/I/L, 2/Z, 5/S, 8/B or U/V to mistake for one another, and no vowels to spell with. */
const ALPHABET = "34679CDFGHJKMNPQRTWXY";
export const CODE_LENGTH = 6;
const CODE = new RegExp(`^[${ALPHABET}]{${CODE_LENGTH}}$`);

export const CODE_RULE = `A room code is ${CODE_LENGTH} of the characters ${ALPHABET}, in either case.`;

export function randomCode(): string {
  return codeFrom(crypto.getRandomValues(new Uint32Array(CODE_LENGTH)));
}

/** Takes at least `CODE_LENGTH` whole numbers that nobody can guess. */
export function codeFrom(words: ArrayLike<number>): string {
  return Array.from({ length: CODE_LENGTH }, (_, i) => ALPHABET[words[i] % ALPHABET.length]).join(
    "",
  );
}

/** The code in its usual upper case, or nothing if `typed` cannot be one. */
export function normalCode(typed: string): string | undefined {
  const code = typed.toUpperCase();
  return CODE.test(code) ? code : undefined;
}
