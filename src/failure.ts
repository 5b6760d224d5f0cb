/** Something went wrong that the user can act on: the message is shown with no stack trace, and the exit code is 1. */
export class Failure extends Error {}

/** The command line itself is wrong: exit code 2. */
export class UsageError extends Failure {}

const MOST_LISTED = 10;

/** The first few of `lines`, to end a message with. */
export function listing(lines: string[]): string {
  const more = lines.length > MOST_LISTED ? [`and ${lines.length - MOST_LISTED} more`] : [];
  return [...lines.slice(0, MOST_LISTED), ...more].map((line) => `\n  ${line}`).join('');
}
