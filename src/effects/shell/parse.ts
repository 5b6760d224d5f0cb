// Parses shell source, after refusing the few shapes on which the parser would take seconds.
import { type ParsedScript, parse } from 'unbash';
import { Refusal } from '../trace/budget.js';
import type { Trace } from '../trace/trace.js';

const ALWAYS_QUICK_LENGTH = 4096;
const MAX_OPEN_BRACKETS = 500;
const MAX_HEREDOC_SIGNS = 5000;

export function parseShell(trace: Trace, source: string): ParsedScript {
  trace.budget.spend(source.length);
  if (source.length > ALWAYS_QUICK_LENGTH) refuseSlowShapes(source);
  return parse(source);
}

/** Blind to quotes, which is safe at these bounds: no real text comes near them. */
function refuseSlowShapes(source: string): void {
  let openBrackets = 0;
  let heredocSigns = 0;
  for (const [sign] of source.matchAll(/[()]|<</g)) {
    if (sign === '<<') heredocSigns++;
    else openBrackets = Math.max(0, openBrackets + (sign === '(' ? 1 : -1));
    if (openBrackets > MAX_OPEN_BRACKETS) throw new Refusal('too-deep');
    if (heredocSigns > MAX_HEREDOC_SIGNS) throw new Refusal('too-much-work');
  }
}
