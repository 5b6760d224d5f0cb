// What an entry for a cmdlet declares, and what it is given.

import { seemsFile } from '../../files/names.js';
import type { Call } from '../../shell/call.js';
import { isKnown, knownFolderOf, UNKNOWN } from '../../trace/text.js';
import type { Bound, Given, Signature } from '../language/parameters.js';
import { pathsIn } from '../language/paths.js';
import type { Runspace } from '../language/runspace.js';
import { objectsOf, type PsValue } from '../language/values.js';

export interface CmdletCall {
  ps: Runspace;
  call: Call;
  args: Bound;
  /** The arguments as they were written. */
  given: Given[];
  /** What comes down the pipeline, or null at its start. */
  input: PsValue[] | null;
}

/** A parameter that the signature does not list makes the call opaque. */
export interface Cmdlet extends Signature {
  /** Gives the objects that it sends on. */
  run(invocation: CmdletCall): PsValue[];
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
export function pathsOf({ ps, args, input }: CmdletCall, name = 'Path'): string[] {
  if (args.has('LiteralPath')) return pathsIn(ps, args.get('LiteralPath') ?? null, { hasWildcards: false });
  return pathsIn(ps, (args.has(name) ? args.get(name) : input) ?? null, { hasWildcards: true });
}

/** The same, but with `-Filter`, `-Include` or `-Exclude`, only the folder of the files is known. */
export function filteredPathsOf(invocation: CmdletCall): string[] {
  const { ps, call, args } = invocation;
  return pathsOf(invocation).map((word) => {
    if (!args.hasAny(...FILTERS) || (isKnown(word) && seemsFile(call, word))) return word;
    return `${knownFolderOf(`${ps.shell.resolve(word)}/`)}/${UNKNOWN}`;
  });
}

/** The objects that a cmdlet is given, in the parameter `name` or through the pipeline. */
export function objectsFor({ args, input }: CmdletCall, name = 'InputObject'): PsValue[] {
  return args.has(name) ? objectsOf(args.get(name) ?? []) : (input ?? []);
}
