/** How a tool call ended. */
export type CallOutcome = 'ok' | 'failed' | 'not-run' | 'interrupted' | 'timed-out' | 'background' | 'no-result';
