// What an entry for a cmdlet declares, and what it is given.
import type { Call } from '../../call.js';
import { seemsFile } from '../../programs/names.js';
import { isKnown, knownFolderOf, UNKNOWN } from '../../text.js';
import type { Bound, Given, Signature } from '../parameters.js';
import { pathsIn } from '../paths.js';
import type { Runspace } from '../runspace.js';
import { objectsOf, type Value } from '../values.js';

export interface Invocation {
  ps: Runspace;
  call: Call;
  args: Bound;
  /** The arguments as they were written. */
  given: Given[];
  /** What comes down the pipeline, or null at its start. */
  input: Value[] | null;
}

/** A parameter that the signature does not list makes the call opaque. */
export interface Cmdlet extends Signature {
  /** Gives the objects that it sends on. */
  run(invocation: Invocation): Value[];
  /** It changes no file even with parameters that are not listed. */
  changesNothing?: boolean;
  /** It has no signature, since no argument matters. */
  takesAnything?: boolean;
  seldomFails?: boolean;
  /** It can take long, so a command that was stopped may not have got past it. */
  isSlow?: boolean;
}

export type Cmdlets = Record<string, Cmdlet>;

export const FILTERS = ['Filter', 'Include', 'Exclude'];

/** The paths that a cmdlet works on: those of `-LiteralPath`, of the parameter `name`, or of the pipeline. */
export function pathsOf({ ps, args, input }: Invocation, name = 'Path'): string[] {
  if (args.has('LiteralPath')) return pathsIn(ps, args.get('LiteralPath') ?? null, { hasWildcards: false });
  return pathsIn(ps, (args.has(name) ? args.get(name) : input) ?? null, { hasWildcards: true });
}

/** The same, but with `-Filter`, `-Include` or `-Exclude`, only the folder of the files is known. */
export function filteredPathsOf(invocation: Invocation): string[] {
  const { ps, call, args } = invocation;
  return pathsOf(invocation).map((word) => {
    if (!args.hasAny(...FILTERS) || (isKnown(word) && seemsFile(call, word))) return word;
    return `${knownFolderOf(`${ps.shell.resolve(word)}/`)}/${UNKNOWN}`;
  });
}

/** The objects that a cmdlet is given, in the parameter `name` or through the pipeline. */
export function objectsFor({ args, input }: Invocation, name = 'InputObject'): Value[] {
  return args.has(name) ? objectsOf(args.get(name) ?? []) : (input ?? []);
}
