// What a formatter's own output says about the files that it rewrote.
import type { Call } from '../shell/call.js';
import type { Formatter } from '../trace/clues.js';

/** `all`: every rewritten file has been reported. `some`: there are others, which it did not name. */
type Listing = 'all' | 'some' | 'unknown';

export function changeFormatted(call: Call, formatter: Formatter): Listing {
  const list = call.trace.clues.formattedBy(formatter);
  if (!list) return 'unknown';
  for (const file of list.written) call.change(file, { kind: 'tooling' });
  if (list.hasOthers) return 'some';
  // A summary comes last, so `tail` leaves it in, and one that counts no file is all that there is to know.
  const isSummary = list.written.length === 0 && formatter !== 'prettier' && formatter !== 'pre-commit';
  return list.isComplete && (call.isOutputWhole || isSummary) ? 'all' : 'unknown';
}

/** For a task or a hook that is trusted by its name, though the output shows that these formatters wrote files. */
export function changeFormattedInside(call: Call, formatters: Formatter[]): void {
  for (const formatter of formatters) {
    const listing = changeFormatted(call, formatter);
    if (listing === 'some') call.rewritesUnnamed();
    else if (listing === 'unknown') call.mayRewrite();
  }
}
