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

/** An unknown version is neither before nor since any release. */
const isBefore = (version: string | null, release: string): boolean =>
  Boolean(version) && rank(version as string) < rank(release);

const isSince = (version: string | null, release: string): boolean =>
  Boolean(version) && rank(version as string) >= rank(release);

// What differs between versions of Claude Code. Code elsewhere asks these, and names no version itself.

type Version = string | null;

export const lacksCheckpoints = (version: Version): boolean => isBefore(version, '2.0.0');

/** Every command that ran and failed says `Exit code`, but a refusal has no mark. */
export const leavesRefusalsUnmarked = (version: Version): boolean =>
  isSince(version, '2.0.50') && isBefore(version, '2.1.219');

/** A refusal with a reason may be recorded as that reason alone, and a failure as its output alone. */
export const mayRecordBareReason = (version: Version): boolean =>
  isSince(version, '2.0.0') && isBefore(version, '2.0.50');

/** The Bash-first instruction came with 2.1.219, but only from 2.1.247 is it known to leave its marker. */
export const showsWhetherBashFirst = (version: Version): boolean =>
  isBefore(version, '2.1.219') || isSince(version, '2.1.247');

export const skipsLinksSilently = (version: Version): boolean => isBefore(version, '2.1.216');

export const skipsLostBackupsSilently = (version: Version): boolean => isBefore(version, '2.1.260');

/** Before this, Esc during a command was recorded like a refusal at the dialog. */
export const tellsEscFromRefusal = (version: Version): boolean => isSince(version, '2.1.358');

/** A rewind of the conversation is followed by a record that says so. */
export const marksRewinds = (version: Version): boolean => isSince(version, '2.1.358');
