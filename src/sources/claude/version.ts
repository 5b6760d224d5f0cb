const numbers = new Map<string, number>();

function rank(version: string): number {
  let value = numbers.get(version);
  if (value === undefined) {
    const [major = 0, minor = 0, patch = 0] = version.split('.').map((part) => Number.parseInt(part, 10));
    value = (major * 1e4 + minor) * 1e6 + patch;
    numbers.set(version, value);
  }
  return value;
}

/** A client of unknown version is neither before nor since any release. */
export const isBefore = (version: string | null, release: string): boolean =>
  Boolean(version) && rank(version as string) < rank(release);

export const isSince = (version: string | null, release: string): boolean =>
  Boolean(version) && rank(version as string) >= rank(release);
