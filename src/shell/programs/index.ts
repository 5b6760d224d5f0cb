// Finds the entry that describes a program.
import type { Program } from '../call.js';
import type { Shell } from '../state.js';
import { builtins } from './builtins.js';
import { files } from './files.js';
import { filters } from './filters.js';
import { quickLooks, slowLooks } from './harmless.js';
import { sed } from './sed.js';
import { byName, opaque } from './tools.js';

const QUICK = byName(builtins, filters, files, quickLooks, { sed });
const SLOW = byName(slowLooks);

export function findProgram(
  _shell: Shell,
  word: string,
  _args: string[],
): { name: string; program: Program; isQuick: boolean } {
  const name = word.slice(word.lastIndexOf('/') + 1);
  return { name, program: QUICK.get(name) ?? SLOW.get(name) ?? opaque, isQuick: QUICK.has(name) };
}
