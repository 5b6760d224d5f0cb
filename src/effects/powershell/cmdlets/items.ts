// Cmdlets that make, copy, move and remove files.
import { posix } from 'node:path';
import { remove, transfer } from '../../files/operations.js';
import { isKnown, UNKNOWN } from '../../trace/text.js';
import { writeContent } from '../language/content.js';
import { newTempFile } from '../language/dotnet.js';
import { forEachObject } from '../language/loops.js';
import { leafOf, pathsIn } from '../language/paths.js';
import { runForObject } from '../language/scripts.js';
import { collected, is, itemAt, type PsValue, textOf } from '../language/values.js';
import { type Cmdlet, type CmdletCall, type Cmdlets, FILTERS, filteredPathsOf, objectsFor, pathsOf } from './cmdlet.js';

const passedOn = ({ args }: CmdletCall): PsValue[] => (args.isOn('PassThru') ? [UNKNOWN] : []);

const removeItem: Cmdlet = {
  positional: ['Path'],
  valued: ['LiteralPath', ...FILTERS],
  switches: ['Recurse', 'Force'],
  run(invocation) {
    for (const path of filteredPathsOf(invocation)) remove(invocation.call, path, invocation.args.isOn('Recurse'));
    return [];
  },
};

/** Calls `work` with the files and their destination. A block in its place gives one for each object in the pipeline. */
function withDestination(invocation: CmdletCall, name: string, work: (paths: string[], to: string) => void): PsValue[] {
  const { ps, args, input } = invocation;
  const place = args.get(name) ?? '.';
  const send = (objects: PsValue[] | null, to: PsValue): PsValue[] => {
    for (const destination of pathsIn(ps, to, { hasWildcards: false }))
      work(filteredPathsOf({ ...invocation, input: objects }), destination);
    return [];
  };
  if (!is('block', place)) send(input, place);
  else
    forEachObject(ps, input ?? [], (round, each) => send([each], collected(runForObject(round, place.script, each))));
  return passedOn(invocation);
}

function mover(moves: boolean): Cmdlet {
  return {
    positional: ['Path', 'Destination'],
    valued: ['LiteralPath', ...FILTERS],
    switches: ['Force', 'PassThru', ...(moves ? [] : ['Recurse', 'Container'])],
    run(invocation) {
      const how = { moves, recursive: moves || invocation.args.isOn('Recurse') };
      return withDestination(invocation, 'Destination', (paths, to) => transfer(invocation.call, paths, to, how));
    },
  };
}

const renameItem: Cmdlet = {
  positional: ['Path', 'NewName'],
  valued: ['LiteralPath'],
  switches: ['Force', 'PassThru'],
  run: (invocation) =>
    withDestination(invocation, 'NewName', (paths, name) => {
      const how = { moves: true, recursive: true, exact: true };
      for (const path of paths) transfer(invocation.call, [path], `${posix.dirname(path)}/${leafOf(name)}`, how);
    }),
};

function makeItem(invocation: CmdletCall, path: string, type: string): void {
  const { ps, call, args } = invocation;
  const content = objectsFor(invocation, 'Value');
  // The type may be cut short, as a parameter may.
  const isType = (name: string): boolean => name.startsWith(type);
  if (isType('directory')) ps.trace.files.addFolder(ps.shell.resolve(path));
  else if (isType('file') && content.length > 0) writeContent(ps, path, content, call.name, false);
  else if (isType('file')) {
    // Without `-Force`, a file that is there is left as it is.
    const isRefused = !args.isOn('Force') && ps.trace.files.isFile(ps.shell.resolve(path));
    if (!isRefused) call.change(path, { kind: 'file-op', creates: true });
  } else {
    const targets = isType('hardlink') ? pathsIn(ps, content, { hasWildcards: false }) : [];
    const links = targets.map((target) => ps.shell.resolve(target)).filter(isKnown);
    call.change(path, { kind: 'file-op', creates: true, links, isPossible: !isKnown(type) });
  }
}

function maker(usualType: string): Cmdlet {
  return {
    positional: ['Path'],
    valued: ['Name', 'ItemType', 'Value'],
    switches: ['Force'],
    aliases: { type: 'ItemType', target: 'Value' },
    seldomFails: usualType === 'directory',
    run(invocation) {
      const { ps, args } = invocation;
      const name = textOf(args.get('Name') ?? null);
      const places = pathsIn(ps, args.get('Path') ?? (name ? '.' : UNKNOWN), { hasWildcards: false });
      const paths = places.map((place) => (name ? `${place}/${name.replaceAll('\\', '/')}` : place));
      for (const path of paths) makeItem(invocation, path, textOf(args.get('ItemType') ?? usualType).toLowerCase());
      return paths.map((path) => itemAt(ps.shell.resolve(path)));
    },
  };
}

function archiver(unpacks: boolean): Cmdlet {
  return {
    positional: ['Path', 'DestinationPath'],
    valued: ['LiteralPath', ...(unpacks ? [] : ['CompressionLevel'])],
    switches: ['Force', 'PassThru', ...(unpacks ? [] : ['Update'])],
    isSlow: true,
    run(invocation) {
      const { ps, call, args } = invocation;
      const beside = pathsOf(invocation).map((path) => posix.parse(path).name);
      for (const path of pathsIn(ps, args.get('DestinationPath') ?? beside, { hasWildcards: false })) {
        if (unpacks) call.change(path, { kind: 'file-op', creates: true, isFolder: true });
        else call.change(posix.extname(path) ? path : `${path}.zip`, { kind: 'tooling', creates: true });
      }
      return passedOn(invocation);
    },
  };
}

export const items: Cmdlets = {
  'Remove-Item': removeItem,
  'Copy-Item': mover(false),
  'Move-Item': mover(true),
  'Rename-Item': renameItem,
  'New-Item': maker('file'),
  // On Windows this is a function that calls `New-Item`.
  mkdir: maker('directory'),
  'New-TemporaryFile': { run: ({ ps }) => [itemAt(newTempFile(ps))] },
  'Expand-Archive': archiver(true),
  'Compress-Archive': archiver(false),
};
