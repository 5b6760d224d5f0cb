// Finds what a command's name stands for, in PowerShell's order: an alias, a function, a cmdlet, a script, a program.
import type { Call } from '../shell/call.js';
import { runAs } from '../shell/run.js';
import { runScriptFile } from '../tasks/follow.js';
import { isKnown, UNKNOWN } from '../trace/text.js';
import type { Cmdlet } from './cmdlets/cmdlet.js';
import { aliasOf, CMDLETS } from './cmdlets/index.js';
import { runNative, wordsFor } from './language/native.js';
import { Bound, bind, type Given, valuesOf } from './language/parameters.js';
import { leafOf, parentOf, withSlashes } from './language/paths.js';
import type { Runspace } from './language/runspace.js';
import { parseOrReport, runCallback, runInThisScope, runScript } from './language/scripts.js';
import { is, type PsValue, textOf } from './language/values.js';

/** `-OutVariable` and its like, which every cmdlet has. */
const FILLS_VARIABLE = /^(?:[eiopw]v$|(?:out|error|warning|information)v|pipel)/i;
const ERROR_ACTION = /^(?:ea$|errora)/i;

/** `isDotted` is for `. command`, which shares the caller's variables. */
export function runCommand(ps: Runspace, command: PsValue, args: Given[], input: PsValue[] | null, isDotted: boolean) {
  const run = isDotted ? runInThisScope : runScript;
  if (is('block', command)) return run(ps, command.script, args, input);
  const word = textOf(command);
  const name = aliasOf(word.toLowerCase(), ps.isWindows, args);
  const defined = ps.functions.get(name);
  if (defined) return run(ps, defined, args, input);
  const found = CMDLETS.get(name);
  // Outside Windows, `mkdir` is the system's program.
  if (found && (name !== 'mkdir' || ps.isWindows)) return runCmdlet(ps, found.name, found.cmdlet, args, input);
  if (name.endsWith('.ps1')) {
    ps.status = runAs(ps.shell, leafOf(word), (call) => runFile(ps, call, withSlashes(word), args, isDotted));
    return [UNKNOWN];
  }
  // A cmdlet that is not listed is opaque whatever its arguments say, which is not so for a program.
  if (/^[A-Z][a-z]+-[A-Z]\w*$/.test(word) || !isKnown(leafOf(word))) {
    runCallback(ps, args.map(valueIn));
    ps.status = runAs(ps.shell, leafOf(word), (call) => call.opaque());
    return [UNKNOWN];
  }
  return runNative(ps, word, wordsFor(ps, args), input);
}

const valueIn = ({ value }: Given): PsValue => value ?? null;

function runCmdlet(ps: Runspace, name: string, cmdlet: Cmdlet, given: Given[], input: PsValue[] | null): PsValue[] {
  let objects: PsValue[] = [UNKNOWN];
  const args = cmdlet.takesAnything ? new Bound() : bind(given, cmdlet);
  const work = (call: Call) => {
    if (cmdlet.takesAnything || !args) runCallback(ps, given.map(valueIn));
    if (!args && !cmdlet.changesNothing) call.opaque();
    else if (args && !args.isOn('WhatIf', false)) objects = cmdlet.run({ ps, call, args, given, input });
    return cmdlet.seldomFails ? 'likely' : 'maybe';
  };
  ps.status = runAs(ps.shell, name, work, { isQuick: !cmdlet.isSlow });
  for (const variable of valuesOf(given, FILLS_VARIABLE))
    ps.set(textOf(variable).replace('+', '').toLowerCase(), UNKNOWN);
  const stopsAtError = valuesOf(given, ERROR_ACTION).some((action) => /^stop$/i.test(textOf(action)));
  if (stopsAtError && ps.trace.setting.ending !== 'ok') ps.trace.reach.mayHaveExited();
  return objects;
}

/** Runs a `.ps1` file, with the text that the session wrote or else with that on disk. */
export function runFile(ps: Runspace, call: Call, path: string, args: Given[], isDotted = false): undefined {
  // Python's script only puts its environment on the PATH.
  if (/\/(?:Scripts|bin)\/Activate\.ps1$/i.test(path)) return;
  const fullPath = ps.shell.resolve(path);
  runScriptFile(call, path, wordsFor(ps, args), (source) => {
    const script = parseOrReport(ps, source.replace(/^\uFEFF/, ''));
    if (!script) return;
    const work = (): void => {
      ps.set('psscriptroot', parentOf(fullPath));
      ps.set('pscommandpath', fullPath);
      ps.trace.reach.asProcess(() => runInThisScope(ps, script, args, null));
    };
    if (isDotted) work();
    else ps.inNewScope(work);
    // `exit` ends only the script. That a `throw` ends its caller too is not counted on.
    ps.halt = null;
  });
}
