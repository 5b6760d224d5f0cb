// Cmdlets that run other code.
import { UNKNOWN } from '../../trace/text.js';
import { writeContent } from '../language/content.js';
import { runNative } from '../language/native.js';
import { pathsIn } from '../language/paths.js';
import type { Runspace } from '../language/runspace.js';
import { parseOrReport, runInThisScope, runScript } from '../language/scripts.js';
import { is, joined, objectsOf, type PsValue, textOf } from '../language/values.js';
import { type Cmdlet, type CmdletCall, type Cmdlets, objectsFor } from './cmdlet.js';

const invokeExpression: Cmdlet = {
  positional: ['Command'],
  run: (invocation) =>
    objectsFor(invocation, 'Command').flatMap((value) => {
      const { ps, call } = invocation;
      const source = textOf(value);
      // An unknown part may hold more commands, even where it seems to lie inside quotes.
      if (source.includes(UNKNOWN)) return ps.opaque(call.name);
      const script = parseOrReport(ps, source);
      return script ? runInThisScope(ps, script, [], null) : [UNKNOWN];
    }),
};

function runBlock({ call, args }: CmdletCall, ps: Runspace, run = runScript): PsValue[] {
  const block = args.get('ScriptBlock') ?? args.get('Expression');
  const given = objectsOf(args.get('ArgumentList') ?? []).map((value) => ({ value }));
  if (is('block', block)) run(ps, block.script, given, null);
  else call.opaque();
  return [UNKNOWN];
}

const startJob: Cmdlet = {
  positional: ['ScriptBlock'],
  valued: ['ArgumentList', 'Name'],
  run(invocation) {
    invocation.ps.trace.detach(() => runBlock(invocation, invocation.ps.fork()));
    return [UNKNOWN];
  },
};

const REDIRECTIONS = ['RedirectStandardOutput', 'RedirectStandardError'];

const startProcess: Cmdlet = {
  positional: ['FilePath', 'ArgumentList'],
  valued: ['WorkingDirectory', 'WindowStyle', 'Verb', ...REDIRECTIONS],
  switches: ['Wait', 'NoNewWindow', 'PassThru'],
  aliases: { args: 'ArgumentList' },
  run({ ps, call, args }) {
    const pathIn = (name: string): string[] => pathsIn(ps, args.get(name) ?? null, { hasWildcards: false });
    const program = textOf(args.get('FilePath') ?? UNKNOWN);
    // The arguments are joined into one line, which the program splits again.
    const line = joined(objectsOf(args.get('ArgumentList') ?? []), ' ');
    const words = (line.match(/(?:"[^"]*"|[^\s"])+/g) ?? []).map((word) => word.replaceAll('"', ''));
    const work = (): void => {
      for (const path of REDIRECTIONS.flatMap(pathIn)) writeContent(ps, path, [UNKNOWN], 'redirect', false);
      // An address only opens the browser.
      if (!/^https?:/.test(program)) runNative(ps, program, words, null, call.shellIn(pathIn('WorkingDirectory')[0]));
    };
    if (args.isOn('Wait', false)) work();
    else ps.trace.detach(work);
    return [UNKNOWN];
  },
};

export const processes: Cmdlets = {
  'Invoke-Expression': invokeExpression,
  'Invoke-Command': {
    positional: ['ScriptBlock'],
    valued: ['ArgumentList'],
    run: (invocation) => runBlock(invocation, invocation.ps),
  },
  'Measure-Command': {
    positional: ['Expression'],
    run: (invocation) => runBlock(invocation, invocation.ps, runInThisScope),
  },
  'Start-Job': startJob,
  'Start-Process': startProcess,
};
