// Finds the entry that describes a program.

import type { Program } from '../call.js';
import { powerShells } from '../powershell/host.js';
import type { Shell } from '../state.js';
import { byName, each } from '../tables.js';
import { UNKNOWN } from '../text.js';
import { archives } from './archives.js';
import { awk } from './awk.js';
import { builds } from './builds/index.js';
import { builtins } from './builtins.js';
import { ccsleuth } from './ccsleuth.js';
import { checkers } from './checkers.js';
import { containers } from './containers.js';
import { databases } from './databases.js';
import { downloaders } from './downloads.js';
import { editors } from './editors.js';
import { files } from './files.js';
import { filters } from './filters.js';
import { finders } from './find.js';
import { formatters } from './formatters.js';
import { git } from './git/index.js';
import { quickAndHarmless, slowAndHarmless } from './harmless.js';
import { interpreters, scriptAt } from './interpreters.js';
import { jsonTools } from './json-tools.js';
import { nodePackageManagers } from './node-packages.js';
import { oneLiners } from './one-liners.js';
import { packageManagers } from './packages.js';
import { patch } from './patch.js';
import { printers } from './printers.js';
import { remotes } from './remotes.js';
import { searchers } from './searchers.js';
import { sed } from './sed.js';
import { taskRunners } from './tasks.js';
import { harmless, unknownProgram } from './tools.js';
import { viewers } from './viewers.js';
import { wrappers } from './wrappers.js';

/** These end at once, so a command that was stopped got past them. */
const QUICK = byName(
  builtins,
  printers,
  viewers,
  searchers,
  jsonTools,
  filters,
  files,
  editors,
  oneLiners,
  quickAndHarmless,
  {
    git,
    sed,
    patch,
    ...each(['awk', 'gawk', 'mawk', 'nawk'], awk),
  },
);
const SLOW = byName(
  wrappers,
  interpreters,
  powerShells,
  finders,
  archives,
  formatters,
  checkers,
  builds,
  packageManagers,
  nodePackageManagers,
  taskRunners,
  remotes,
  downloaders,
  containers,
  databases,
  slowAndHarmless,
  { ccsleuth },
);

const SYSTEM_FOLDER =
  /^(?:\/usr|\/usr\/local|\/opt\/.*)?\/(?:s|gnu)?bin\/[^/]+$|\/Program Files[^/]*\/|\/Windows\/System32\//;
const TOOL_FOLDER = /(?:^|\/)(?:\.?bin|Scripts)\/[^/]+$|\/(?:(?:gradlew|mvnw)(?:\.bat|\.cmd)?|manage\.py)$/;
const GNU_PREFIX = /^g(?=(?:sed|find|grep|xargs|cp|mv|rm|tar|timeout|head|tail|sort|date|stat|make)$)/;
const VERSION_OR_EXTENSION = /(?<=^(?:python|pip|pypy))[\d.]+$|\.(?:exe|cmd|bat)$/;

export interface Found {
  name: string;
  program: Program;
  isQuick: boolean;
}

export function findProgram(shell: Shell, word: string, args: string[]): Found {
  const name = word
    .slice(word.lastIndexOf('/') + 1)
    .replace(GNU_PREFIX, '')
    .replace(VERSION_OR_EXTENSION, '');
  const isInstalled = !word.includes('/') || SYSTEM_FOLDER.test(word);
  if (!isInstalled && shell.trace.files.contentOf(shell.resolve(word)) !== UNKNOWN)
    return { name, program: scriptAt(word), isQuick: false };

  // A project's own `bin/test` or `bin/install` is not the system's.
  const quick = isInstalled ? QUICK.get(name) : undefined;
  const program = quick ?? (isInstalled || TOOL_FOLDER.test(word) ? SLOW.get(name) : undefined);
  const last = args.at(-1);
  const mayAskForHelp = quick ? args.length === 1 && name !== 'echo' : isInstalled || program;
  if (mayAskForHelp && (last === '--help' || last === '--version')) return { name, program: harmless, isQuick: true };
  return { name, program: program ?? (isInstalled ? unknownProgram : scriptAt(word)), isQuick: quick !== undefined };
}
