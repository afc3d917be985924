// Bits are packed from the low end of each byte. Counts use Elias gamma codes, so small is short.

/** Bytes that do not mean what they should. */
export class WireError extends Error {
  override readonly name = "WireError";
}

/** With up to seven bits of offset, this many still fit in a 32-bit integer. */
export const CHUNK_BITS = 24;

/** A text that is all in these, as most names are, takes six bits a letter. */
const PLAIN = " -0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const PLAIN_BITS = 6;
const PLAIN_BY_CODE = Int8Array.from({ length: 128 }, (_, code) =>
  PLAIN.indexOf(String.fromCharCode(code)),
);
const IS_PLAIN = /^[ \-0-9A-Za-z]*$/;

/**
 * Any other text goes as code points, each in groups of this many bits with a flag for "more". That
 * is never longer than UTF-8, which has no way to say half of a surrogate pair.
 */
const GROUP_BITS = 7;
const MAX_CODE_POINT = 0x10ffff;

/** Room for the distance between any two ticks, in fractions of a tick. */
const MAX_COUNT_BITS = 52;

export function bitLength(value: number): number {
  return value < 2 ** 32 ? 32 - Math.clz32(value) : 64 - Math.clz32(value / 2 ** 32);
}

function zigzag(value: number): number {
  return value < 0 ? -2 * value - 1 : 2 * value;
}

/** How many bits `BitWriter.signed` takes. */
export function signedBits(value: number): number {
  return 2 * bitLength(zigzag(value) + 1) - 1;
}

export function peek(bytes: Uint8Array, position: number, count: number): number {
  const at = position >> 3;
  let word = 0;
  for (let i = (position + count - 1) >> 3; i >= at; i--) word = (word << 8) | bytes[i];
  return (word >>> (position & 7)) & ((1 << count) - 1);
}

export class BitWriter {
  /** Bits written so far. */
  length = 0;
  bytes = new Uint8Array(64);

  clear(): void {
    this.bytes[0] = this.length = 0;
  }

  /** The low `count` bits of `value`. */
  bits(value: number, count: number): void {
    if (count > CHUNK_BITS) {
      this.bits(value, CHUNK_BITS);
      this.bits(Math.floor(value / (1 << CHUNK_BITS)), count - CHUNK_BITS);
      return;
    }
    const at = this.length >> 3;
    if (at + 4 > this.bytes.length) {
      const larger = new Uint8Array(this.bytes.length * 2);
      larger.set(this.bytes);
      this.bytes = larger;
    }
    const { bytes } = this;
    const word = (value & ((1 << count) - 1)) << (this.length & 7);
    // Always four bytes, which is quicker than asking how many, and clears the way for what follows.
    bytes[at] |= word;
    bytes[at + 1] = word >> 8;
    bytes[at + 2] = word >> 16;
    bytes[at + 3] = word >> 24;
    this.length += count;
  }

  flag(value: boolean): void {
    this.bits(value ? 1 : 0, 1);
  }

  /** A whole number from 0: one bit for 0, three for 1 and 2, five up to 6, and so on. */
  count(value: number): void {
    const extra = bitLength(value + 1) - 1;
    if (2 * extra < CHUNK_BITS) {
      // The same as below, in one go.
      this.bits((2 * value + 3) << extra, 2 * extra + 1);
      return;
    }
    this.bits(0, extra);
    this.flag(true);
    this.bits(value + 1, extra);
  }

  signed(value: number): void {
    this.count(zigzag(value));
  }

  text(value: string): void {
    const plain = IS_PLAIN.test(value);
    this.flag(plain);
    if (plain) {
      this.count(value.length);
      for (let i = 0; i < value.length; i++)
        this.bits(PLAIN_BY_CODE[value.charCodeAt(i)], PLAIN_BITS);
    } else {
      const letters = [...value];
      this.count(letters.length);
      for (const letter of letters) this.#codePoint(letter.codePointAt(0) ?? 0);
    }
  }

  finish(): Uint8Array<ArrayBuffer> {
    return this.bytes.slice(0, (this.length + 7) >> 3);
  }

  #codePoint(code: number): void {
    const rest = code >> GROUP_BITS;
    this.bits(code, GROUP_BITS);
    this.flag(rest > 0);
    if (rest > 0) this.#codePoint(rest);
  }
}

export class BitReader {
  readonly #bytes: Uint8Array;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get remaining(): number {
    return this.#bytes.length * 8 - this.#position;
  }

  /** Whether all that is left is the zeros that fill the last byte. */
  get exhausted(): boolean {
    return this.remaining < 8 && peek(this.#bytes, this.#position, this.remaining) === 0;
  }

  bits(count: number): number {
    if (count > CHUNK_BITS) {
      return this.bits(CHUNK_BITS) + this.bits(count - CHUNK_BITS) * (1 << CHUNK_BITS);
    }
    if (count > this.remaining) throw new WireError("The message ends too soon.");
    const value = peek(this.#bytes, this.#position, count);
    this.#position += count;
    return value;
  }

  flag(): boolean {
    return this.bits(1) === 1;
  }

  count(): number {
    let extra = 0;
    while (!this.flag()) {
      if (++extra > MAX_COUNT_BITS)
        throw new WireError("The message holds a number that is too large.");
    }
    return 2 ** extra + this.bits(extra) - 1;
  }

  signed(): number {
    const value = this.count();
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  }

  text(): string {
    const plain = this.flag();
    let text = "";
    for (let left = this.count(); left > 0; left--) {
      text += plain ? PLAIN[this.bits(PLAIN_BITS)] : String.fromCodePoint(this.#codePoint());
    }
    return text;
  }

  #codePoint(): number {
    let code = 0;
    for (let scale = 1; scale <= MAX_CODE_POINT; scale <<= GROUP_BITS) {
      code += this.bits(GROUP_BITS) * scale;
      if (!this.flag() && code <= MAX_CODE_POINT) return code;
    }
    throw new WireError("The message holds a character that does not exist.");
  }
}
