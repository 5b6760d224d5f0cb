/** A 48-bit hash of a uuid, never 0. Stored archives depend on it, so it can never change. */
export function recordKey(uuid: string): number {
  let high = 0x811c9dc5;
  let low = 0x2545f491;
  for (let index = 0; index < uuid.length; index++) {
    const code = uuid.charCodeAt(index);
    high = Math.imul(high ^ code, 0x9e3779b1);
    low = Math.imul(low ^ code ^ (high >>> 15), 0x85ebca6b);
  }
  return (high >>> 16) * 2 ** 32 + ((low ^ (low >>> 16)) >>> 0) || 1;
}
