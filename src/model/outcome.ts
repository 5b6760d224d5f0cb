/** How a tool call ended. */
export type CallOutcome = 'ok' | 'failed' | 'not-run' | 'interrupted' | 'timed-out' | 'background' | 'no-result';

/** How a test, a build, a type check or a lint ended. */
export type CheckResult = 'passed' | 'failed';
