/** Text from elsewhere, on one line and with nothing in it that a terminal would obey. */
export function plain(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "");
}

/** Keeps one line of a terminal up to date. Into a file, it writes a line a second at most. */
export function progressLine(): { show(line: string): void; end(): void } {
  const { stderr } = process;
  let shownAt = -Infinity;
  return {
    show(line) {
      if (stderr.isTTY) stderr.write(`\r\x1b[K${line}`);
      else if (performance.now() - shownAt >= 900) {
        shownAt = performance.now();
        stderr.write(`${line}\n`);
      }
    },
    end() {
      if (stderr.isTTY) stderr.write("\r\x1b[K");
    },
  };
}
