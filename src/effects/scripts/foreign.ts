// Calls from a script into code that the session does not show: another module of the project, or a library that has
// no entries. A call whose value is used, and whose name does not sound like writing, is taken to change nothing.
import { soundsLikeWriting } from '../tasks/purpose.js';
import { isKnown } from '../trace/text.js';
import type { Machine } from './machine.js';
import { Closure, Reference, type Value } from './values.js';

const READING_NAME = /(?:^|\.)(?:read|load|parse|get|find|list|count|check|is|has)[^.]*$/i;
const seemsPath = (value: Value): boolean => typeof value === 'string' && /\/|\.[a-z]\w*$/.test(value);

/** What is taken on trust if this call cannot be followed; null if it is to count as opaque then. */
export function assumptionAbout(
  machine: Machine,
  callee: Value | undefined,
  calledAs: string,
  args: Value[],
): string | null {
  const name = callee instanceof Reference ? callee.name : calledAs;
  const [module] = args;
  if (name === 'require' && typeof module === 'string' && isKnown(module) && !soundsLikeWriting(module))
    return `loading \`${module}\` wrote nothing`;
  const isForeign =
    callee instanceof Reference
      ? !machine.library.functions.has(name) && !machine.library.isHarmless(name)
      : callee instanceof Closure && callee.scope.diskFile !== undefined;
  if (!isForeign || !isKnown(name) || soundsLikeWriting(name)) return null;
  return args.some(seemsPath) && !READING_NAME.test(name) ? null : `calling \`${name}\` wrote nothing`;
}
