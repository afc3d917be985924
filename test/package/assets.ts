import { crc32, deflateSync } from "node:zlib";

/** A PNG that is one row of pixels, each given as `[red, green, blue]`. */
export function png(...pixels) {
  const word = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (name, ...parts) => {
    const body = Buffer.concat([Buffer.from(name), ...parts]);
    return Buffer.concat([word(body.length - 4), body, word(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", word(pixels.length), word(1), Buffer.from([8, 2, 0, 0, 0])),
    chunk("IDAT", deflateSync(Buffer.from([0, ...pixels.flat()]))),
    chunk("IEND"),
  ]);
}

/** A WAV of a buzz, in 8-bit mono at 8 kHz. */
export function wav(ms) {
  const samples = Buffer.alloc(ms * 8, Buffer.from([96, 96, 96, 160, 160, 160]));
  const header = Buffer.from("RIFF....WAVEfmt ....................data....");
  header.writeUInt32LE(36 + samples.length, 4);
  for (const [i, word] of [16, 0x1_0001, 8000, 8000, 0x8_0001].entries()) {
    header.writeUInt32LE(word, 16 + 4 * i);
  }
  header.writeUInt32LE(samples.length, 40);
  return Buffer.concat([header, samples]);
}
