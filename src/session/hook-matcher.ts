// Whether a hook of Claude Code's settings applies to a tool.
import type { RE2JS } from 're2js';

const LIST_OF_NAMES = /^[\w|, -]*$/;

/** A matcher is a list of names, or else a regular expression. */
export function matchesTool(matcher: string, tool: string): boolean {
  if (matcher === '' || matcher === '*') return true;
  if (LIST_OF_NAMES.test(matcher)) return matcher.split(/[|,]/).some((name) => name.trim() === tool);
  try {
    // The pattern is the project's, and JavaScript's own engine can take years over a bad one.
    const engine = (require('re2js') as { RE2JS: typeof RE2JS }).RE2JS;
    return engine.compile(matcher).matcher(tool).find();
  } catch {
    // This engine knows no lookahead, so the hook may well apply.
    return true;
  }
}
