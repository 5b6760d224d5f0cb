// Cmdlets that read or write what is in a file.
import { isSurelyFolder } from '../../files/names.js';
import type { Range } from '../../shell/reads.js';
import { UNKNOWN } from '../../trace/text.js';
import { hide, readContent, sliceOf, writeContent } from '../language/content.js';
import { type Bound, valuesOf } from '../language/parameters.js';
import { pathsIn } from '../language/paths.js';
import { numberOf, type PsValue, textOf } from '../language/values.js';
import { type Cmdlet, type CmdletCall, type Cmdlets, FILTERS, filteredPathsOf, objectsFor, pathsOf } from './cmdlet.js';

function linesAskedFor(args: Bound): Range | undefined {
  if (args.has('TotalCount')) return [1, numberOf(args.get('TotalCount'))];
  return args.has('Tail') ? [-numberOf(args.get('Tail')), -1] : undefined;
}

const getContent: Cmdlet = {
  positional: ['Path'],
  valued: ['LiteralPath', 'TotalCount', 'Tail', 'Encoding', 'ReadCount', 'Delimiter', ...FILTERS],
  switches: ['Raw', 'Force', 'Wait', 'AsByteStream'],
  aliases: { head: 'TotalCount', first: 'TotalCount', last: 'Tail' },
  changesNothing: true,
  run(invocation) {
    const { ps, call, args } = invocation;
    const range = linesAskedFor(args);
    if (args.isOn('Wait')) ps.trace.reach.mayWait();
    const paths = filteredPathsOf(invocation);
    // A drive such as `Env:` has content too.
    if (paths.length === 0) return [UNKNOWN];
    return paths.map((path) => {
      const content = readContent(ps, path, call.name, args.isOn('Raw'));
      return range ? sliceOf(ps, content, call.name, range) : content;
    });
  },
};

function write({ ps, call, args }: CmdletCall, paths: string[], objects: PsValue[], appends: boolean): PsValue[] {
  hide(ps, objects);
  for (const path of paths) writeContent(ps, path, objects, call.name, appends);
  return args.isOn('PassThru') ? [UNKNOWN] : [];
}

function contentWriter(appends: boolean): Cmdlet {
  return {
    positional: ['Path', 'Value'],
    valued: ['LiteralPath', 'Encoding', ...FILTERS],
    switches: ['Force', 'NoNewline', 'PassThru', 'AsByteStream'],
    run: (invocation) => write(invocation, filteredPathsOf(invocation), objectsFor(invocation, 'Value'), appends),
  };
}

const outFile: Cmdlet = {
  positional: ['FilePath', 'Encoding'],
  valued: ['LiteralPath', 'InputObject', 'Width'],
  switches: ['Append', 'Force', 'NoClobber', 'NoNewline'],
  aliases: { path: 'FilePath' },
  run: (invocation) =>
    write(invocation, pathsOf(invocation, 'FilePath'), objectsFor(invocation), invocation.args.isOn('Append')),
};

const teeObject: Cmdlet = {
  positional: ['FilePath'],
  valued: ['LiteralPath', 'InputObject', 'Encoding', 'Variable'],
  switches: ['Append'],
  aliases: { path: 'FilePath' },
  run(invocation) {
    const { ps, call, args } = invocation;
    const objects = objectsFor(invocation);
    if (args.has('Variable')) ps.set(textOf(args.get('Variable') ?? null).toLowerCase(), UNKNOWN);
    else
      for (const path of pathsOf(invocation, 'FilePath'))
        writeContent(ps, path, objects, call.name, args.isOn('Append'));
    return objects;
  },
};

function exporter(valued: string[], switches: string[]): Cmdlet {
  return {
    positional: ['Path'],
    valued: ['LiteralPath', 'InputObject', 'Encoding', ...valued],
    switches: ['Force', 'NoClobber', ...switches],
    run: (invocation) => write(invocation, pathsOf(invocation), [UNKNOWN], invocation.args.isOn('Append')),
  };
}

/** A search shows only the lines that match, which is neither a whole read nor a slice. */
const selectString: Cmdlet = {
  takesAnything: true,
  run({ ps, input }) {
    hide(ps, input ?? []);
    return [UNKNOWN];
  },
};

/** Only `-OutFile` writes. It is looked for by itself, because these cmdlets have dozens of other parameters. */
const webRequest: Cmdlet = {
  takesAnything: true,
  isSlow: true,
  run({ ps, call, given }) {
    if (given.some(({ name }) => name === UNKNOWN)) call.opaque();
    for (const path of pathsIn(ps, valuesOf(given, /^(?:o|out|outf\w*)$/i), { hasWildcards: false }))
      call.change(path, { kind: 'tooling', creates: true, isFolder: isSurelyFolder(call, path) });
    return [UNKNOWN];
  },
};

export const contents: Cmdlets = {
  'Get-Content': getContent,
  'Set-Content': contentWriter(false),
  'Add-Content': contentWriter(true),
  'Clear-Content': {
    positional: ['Path'],
    valued: ['LiteralPath', ...FILTERS],
    switches: ['Force'],
    run: (invocation) => write(invocation, filteredPathsOf(invocation), [], false),
  },
  'Out-File': outFile,
  'Tee-Object': teeObject,
  'Export-Csv': exporter(['Delimiter', 'UseQuotes'], ['Append', 'NoTypeInformation']),
  'Export-Clixml': exporter(['Depth'], []),
  'Select-String': selectString,
  'Invoke-WebRequest': webRequest,
  'Invoke-RestMethod': webRequest,
};
