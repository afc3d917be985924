/** Folds a 32-bit integer into a running hash. For checksums and seeds, not for secrets. */
export function mix(hash: number, value: number): number {
  const stirred = Math.imul(hash ^ value, 0x9e3779b1);
  return Math.imul(stirred ^ (stirred >>> 15), 0x85ebca6b) + 1;
}

export function hashText(text: string): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash >>> 2;
}
