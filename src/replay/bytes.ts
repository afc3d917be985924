// Whole bytes, not bits as on the wire: the compressor finds its patterns in bytes, and the wire is
// free to change where this is not.

/** Stored bytes that do not mean what they should. */
export class ReplayError extends Error {
  override readonly name = "ReplayError";
}

/** Maps 0, -1, 1, -2… to 0, 1, 2, 3… */
export function zigzag(value: number): number {
  return value < 0 ? -2 * value - 1 : 2 * value;
}

export function unzigzag(value: number): number {
  return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
}

export function join(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

export class ByteWriter {
  #bytes: Uint8Array<ArrayBuffer>;
  #length: number;

  /** Carries on after `start`, if given. */
  constructor(start?: Uint8Array) {
    this.#length = start?.length ?? 0;
    this.#bytes = new Uint8Array(this.#length + 1024);
    if (start) this.#bytes.set(start);
  }

  /** A whole number from 0: seven bits to a byte, lowest first, with the top bit set if more follow. */
  count(value: number): void {
    let rest = value;
    for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) this.#byte(rest | 0x80);
    this.#byte(rest);
  }

  signed(value: number): void {
    this.count(zigzag(value));
  }

  /** As UTF-16 units, since UTF-8 cannot say half of a surrogate pair. */
  text(value: string): void {
    this.count(value.length);
    for (let i = 0; i < value.length; i++) this.count(value.charCodeAt(i));
  }

  finish(): Uint8Array<ArrayBuffer> {
    return this.#bytes.slice(0, this.#length);
  }

  #byte(value: number): void {
    if (this.#length === this.#bytes.length) this.#bytes = join([this.#bytes, this.#bytes]);
    this.#bytes[this.#length++] = value;
  }
}

export class ByteReader {
  /**
   * A room has a reader for only a moment. If V8 collects the last one, it throws away all the code
   * that it has compiled for them, and compiling that again costs more than the reading does.
   */
  static readonly kept: ByteReader = new ByteReader(new Uint8Array());
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get remaining(): number {
    return this.#bytes.length - this.#at;
  }

  count(most: number = Number.MAX_SAFE_INTEGER): number {
    const first = this.#at < this.#bytes.length ? this.#bytes[this.#at] : 0x80;
    // Most are of one byte.
    if (first >= 0x80 || first > most) return this.#longCount(most);
    this.#at++;
    return first;
  }

  #longCount(most: number): number {
    let value = 0;
    for (let scale = 1; this.remaining > 0; scale *= 0x80) {
      const byte = this.#bytes[this.#at++];
      value += (byte & 0x7f) * scale;
      if (!(value <= most)) throw new ReplayError("The replay holds a number that is too large.");
      if (byte < 0x80) return value;
    }
    throw new ReplayError("The replay ends too soon.");
  }

  signed(): number {
    return unzigzag(this.count());
  }

  text(): string {
    return this.many(() => String.fromCharCode(this.count(0xffff))).join("");
  }

  /** A count, and then that many things of at least a byte each. */
  many<T>(read: () => T): T[] {
    return Array.from({ length: this.count(this.remaining) }, read);
  }

  bytes(length: number): Uint8Array {
    if (length > this.remaining) throw new ReplayError("The replay ends too soon.");
    this.#at += length;
    return this.#bytes.subarray(this.#at - length, this.#at);
  }
}
