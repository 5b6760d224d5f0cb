/** Something went wrong that the user can act on: the message is shown with no stack trace, and the exit code is 1. */
export class Failure extends Error {}

/** The command line itself is wrong: exit code 2. */
export class UsageError extends Failure {}
