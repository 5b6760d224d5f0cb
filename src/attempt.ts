/** The result of `work`, or undefined if it throws. For callers that have an answer whatever the cause. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
