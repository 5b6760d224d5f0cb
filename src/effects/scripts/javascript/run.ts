// Follows a JavaScript script.

import { posix } from 'node:path';
import type { Call } from '../../shell/call.js';
import { byName } from '../../shell/tables.js';
import { UNKNOWN } from '../../trace/text.js';
import { runTree } from '../evaluate.js';
import type { Library } from '../library.js';
import * as shared from '../library.js';
import { Reference, type Value } from '../values.js';
import { FILE_FUNCTIONS } from './files.js';
import { FUNCTIONS, METHODS } from './globals.js';
import { isHarmless } from './harmless.js';
import { parseJavaScript } from './syntax.js';

const functions = byName(FUNCTIONS, FILE_FUNCTIONS);
const methods = byName(shared.sharedMethods, METHODS);

/** `file` is missing for code that is given as an argument. */
export function runJavaScript(call: Call, source: string, args: string[], file?: string): void {
  const script = call.shell.resolve(file ?? '[eval]');
  const data = (name: string): Value | undefined => {
    if (name === 'process.stdin') call.input();
    if (name === 'process.argv') return file === undefined ? ['node', ...args] : ['node', script, ...args];
    if (name === '__filename' || name === 'import.meta.filename' || name === 'import.meta.url') return script;
    if (name === '__dirname' || name === 'import.meta.dirname') return posix.dirname(script);
    if (name === 'undefined') return UNKNOWN;
    if (name.endsWith('.default')) return new Reference(name.slice(0, -'.default'.length));
    return name.startsWith('process.env.')
      ? (call.shell.lookUp(name.slice('process.env.'.length))?.[0] ?? UNKNOWN)
      : undefined;
  };
  const library: Library = { functions, methods, isHarmless, data, property: () => UNKNOWN, passesSelf: false };
  const tree = parseJavaScript(source);
  if (tree) runTree(call, library, tree);
  else call.opaque('unparsed');
}
