// Cmdlets that change the current folder, find files, or work out a path.
import { posix } from 'node:path';
import { seemsFile } from '../../files/names.js';
import { GLOB, UNKNOWN } from '../../trace/text.js';
import { leafOf, parentOf, withWildcards } from '../language/paths.js';
import { itemAt, joined, objectsOf, type PsValue, perhaps, textOf } from '../language/values.js';
import { type Cmdlet, type CmdletCall, type Cmdlets, FILTERS, filteredPathsOf, objectsFor, pathsOf } from './cmdlet.js';

const ANY_NAME = `${GLOB}*`;
const ANY_DEPTH = `${GLOB}*${GLOB}*`;

function enter({ ps }: CmdletCall, word: string): PsValue[] {
  // `-` and `+` go through a history of folders that is not kept here.
  ps.shell.cwd = ps.shell.resolve(word === '-' || word === '+' ? UNKNOWN : word);
  ps.trace.files.addFolder(ps.shell.cwd);
  return [];
}

const LOCATION = { positional: ['Path'], valued: ['LiteralPath'], seldomFails: true };

const pushLocation: Cmdlet = {
  ...LOCATION,
  run(invocation) {
    const { shell } = invocation.ps;
    shell.folderStack = [...shell.folderStack, shell.cwd];
    return enter(invocation, pathsOf(invocation)[0] ?? '.');
  },
};

const popLocation: Cmdlet = {
  seldomFails: true,
  run(invocation) {
    const { shell } = invocation.ps;
    const folder = shell.folderStack.at(-1) ?? UNKNOWN;
    shell.folderStack = shell.folderStack.slice(0, -1);
    return enter(invocation, folder);
  },
};

/** The patterns for what `Get-ChildItem` lists under one path. */
function childrenOf({ ps, call, args }: CmdletCall, word: string): string[] {
  const path = ps.shell.resolve(word);
  const isDeep = args.isOn('Recurse') || args.has('Depth');
  const isLeaf = leafOf(path).includes(GLOB) || seemsFile(call, word);
  const filters = objectsOf(args.get('Filter') ?? args.get('Include') ?? []).map((name) => withWildcards(textOf(name)));
  const names = filters.length > 0 ? filters : [isLeaf ? leafOf(path) : ANY_NAME];
  // With `-Recurse`, a last part that is no folder is looked for at every depth.
  const folder = isLeaf ? posix.dirname(path) : path;
  return names.map((name) => (isDeep ? `${folder}/${ANY_DEPTH}/${name}` : `${folder}/${name}`));
}

const getChildItem: Cmdlet = {
  positional: ['Path', 'Filter'],
  valued: ['LiteralPath', 'Include', 'Exclude', 'Depth', 'Attributes'],
  switches: ['Recurse', 'Force', 'File', 'Directory', 'Hidden', 'Name'],
  aliases: { r: 'Recurse', s: 'Recurse' },
  changesNothing: true,
  run(invocation) {
    const { args, input } = invocation;
    if (args.isOn('Name')) return [UNKNOWN];
    const words = args.hasAny('Path', 'LiteralPath') || input ? pathsOf(invocation) : ['.'];
    const found = words.flatMap((word) => childrenOf(invocation, word)).map(itemAt);
    const isNarrower = args.hasAny('Exclude', 'Depth', 'Attributes', 'Directory', 'Hidden');
    // A drive such as `Env:` has children too.
    if (found.length === 0) return [UNKNOWN];
    return isNarrower ? found.map(perhaps) : found;
  },
};

const getItem: Cmdlet = {
  positional: ['Path'],
  valued: ['LiteralPath', ...FILTERS],
  switches: ['Force'],
  changesNothing: true,
  run(invocation) {
    const paths = filteredPathsOf(invocation);
    return paths.length > 0 ? paths.map((path) => itemAt(invocation.ps.shell.resolve(path))) : [UNKNOWN];
  },
};

const joinPath: Cmdlet = {
  positional: ['Path', 'ChildPath'],
  switches: ['Resolve'],
  keepsRest: true,
  changesNothing: true,
  seldomFails: true,
  run(invocation) {
    const { args } = invocation;
    const children = [...objectsOf(args.get('ChildPath') ?? null), ...args.rest];
    return objectsFor(invocation, 'Path').map((parent) => joined([parent, ...children], '/'));
  },
};

const splitPath: Cmdlet = {
  positional: ['Path'],
  switches: ['Parent', 'Leaf'],
  changesNothing: true,
  seldomFails: true,
  run: (invocation) =>
    objectsFor(invocation, 'Path')
      .map(textOf)
      .map(invocation.args.isOn('Leaf') ? leafOf : parentOf),
};

export const places: Cmdlets = {
  'Set-Location': { ...LOCATION, run: (invocation) => enter(invocation, pathsOf(invocation)[0] ?? invocation.ps.home) },
  'Push-Location': pushLocation,
  'Pop-Location': popLocation,
  'Get-Location': { changesNothing: true, seldomFails: true, run: ({ ps }) => [itemAt(ps.shell.cwd)] },
  'Get-ChildItem': getChildItem,
  'Get-Item': getItem,
  'Resolve-Path': { ...getItem, valued: ['LiteralPath'] },
  'Convert-Path': { ...getItem, valued: ['LiteralPath'] },
  'Join-Path': joinPath,
  'Split-Path': splitPath,
};
