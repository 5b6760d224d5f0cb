// Gives a command's arguments to its parameters: by name, by any start of a name that fits only one, or by position.
import { type PsValue, truthOf } from './values.js';

/** An argument: `-Name`, `-Name:value` or a value. `isBare` is for a word without quotes. */
export type Given = { name: string; value?: PsValue } | { name?: undefined; value: PsValue; isBare?: boolean };

export interface Signature {
  /** Parameters whose names may be left out, in order. */
  positional?: string[];
  valued?: string[];
  switches?: string[];
  /** Other names of its parameters. */
  aliases?: Record<string, string>;
  /** Values that are left over are no error. */
  keepsRest?: boolean;
}

/** Every cmdlet has these. */
const COMMON_SWITCHES = ['Verbose', 'Debug', 'WhatIf', 'Confirm'];
const COMMON_VALUED = [
  ...['ErrorAction', 'WarningAction', 'InformationAction', 'ProgressAction', 'OutBuffer'],
  ...['ErrorVariable', 'WarningVariable', 'InformationVariable', 'OutVariable', 'PipelineVariable'],
];
const COMMON_ALIASES = {
  ...{ ea: 'ErrorAction', wa: 'WarningAction', ev: 'ErrorVariable', ov: 'OutVariable', pv: 'PipelineVariable' },
  ...{ wi: 'WhatIf', cf: 'Confirm', vb: 'Verbose', lp: 'LiteralPath', pspath: 'LiteralPath' },
};

export class Bound extends Map<string, PsValue> {
  readonly rest: PsValue[] = [];

  /** Whether a switch is on. One whose value is not known is taken to be, unless `ifUnknown` says otherwise. */
  isOn(name: string, ifUnknown = true): boolean {
    return truthOf(this.get(name) ?? false) ?? ifUnknown;
  }

  hasAny(...names: string[]): boolean {
    return names.some((name) => this.has(name));
  }
}

/** Null where an argument fits no parameter that is listed, or fits several. */
export function bind(args: Given[], signature: Signature): Bound | null {
  const bound = new Bound();
  const switches = new Set([...(signature.switches ?? []), ...COMMON_SWITCHES]);
  const unnamed: PsValue[] = [];
  for (let at = 0; at < args.length; at++) {
    const argument = args[at] as Given;
    if (argument.name === undefined) {
      unnamed.push(argument.value);
      continue;
    }
    const name = fullName(argument.name.toLowerCase(), signature);
    if (name === undefined || bound.has(name)) return null;
    if (argument.value !== undefined) bound.set(name, argument.value);
    else if (switches.has(name)) bound.set(name, true);
    else {
      const next = args[++at];
      if (!next || next.name !== undefined) return null;
      bound.set(name, next.value);
    }
  }
  // `-LiteralPath` takes the place of the first parameter, which holds the path.
  const isTaken = (name: string): boolean =>
    bound.has(name) || (name === signature.positional?.[0] && bound.has('LiteralPath'));
  const open = (signature.positional ?? []).filter((name) => !isTaken(name));
  for (const [at, value] of unnamed.entries()) {
    if (at < open.length) bound.set(open[at] as string, value);
    else bound.rest.push(value);
  }
  return bound.rest.length === 0 || signature.keepsRest ? bound : null;
}

function fullName(start: string, { positional = [], valued = [], switches = [], aliases }: Signature) {
  const own = [...positional, ...valued, ...switches];
  const common = [...COMMON_SWITCHES, ...COMMON_VALUED];
  const exact = [...own, ...common].find((name) => name.toLowerCase() === start);
  const alias = new Map(Object.entries({ ...COMMON_ALIASES, ...aliases })).get(start);
  const fitting = (names: string[]): string[] => names.filter((name) => name.toLowerCase().startsWith(start));
  // A command's own parameters come before the common ones.
  const candidates = fitting(own).length > 0 ? fitting(own) : fitting(common);
  return exact ?? alias ?? (candidates.length === 1 ? candidates[0] : undefined);
}

/** The values of the parameters whose names, as written, fit `name`. It needs no signature. */
export function valuesOf(args: Given[], name: RegExp): PsValue[] {
  return args.flatMap((argument, at) =>
    name.test(argument.name ?? '') ? [argument.value ?? args[at + 1]?.value ?? null] : [],
  );
}
