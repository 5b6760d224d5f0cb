// Finds the entry that describes a program, and runs it. Every shell language comes through here, so that all of them
// share the entries of `programs/`.

import { noteActs } from './acts/note.js';
import { powerShells } from './powershell/host.js';
import { archives } from './programs/archives.js';
import { awk } from './programs/awk.js';
import { builds } from './programs/builds/index.js';
import { builtins } from './programs/builtins.js';
import { ccsleuth } from './programs/ccsleuth.js';
import { checkers } from './programs/checkers.js';
import { containers } from './programs/containers.js';
import { databases } from './programs/databases.js';
import { downloaders } from './programs/downloads.js';
import { editors } from './programs/editors.js';
import { files } from './programs/files.js';
import { filters } from './programs/filters.js';
import { finders } from './programs/find.js';
import { formatters } from './programs/formatters.js';
import { git } from './programs/git/index.js';
import { quickAndHarmless, slowAndHarmless } from './programs/harmless.js';
import { interpreters, scriptAt } from './programs/interpreters.js';
import { jsonTools } from './programs/json-tools.js';
import { nodePackageManagers } from './programs/node-packages.js';
import { oneLiners } from './programs/one-liners.js';
import { packageManagers } from './programs/packages.js';
import { patch } from './programs/patch.js';
import { printers } from './programs/printers.js';
import { remotes } from './programs/remotes.js';
import { scaffolders } from './programs/scaffolders.js';
import { searchers } from './programs/searchers.js';
import { sed } from './programs/sed.js';
import { taskRunners } from './programs/tasks.js';
import { harmless, unknownProgram } from './programs/tools.js';
import { viewers } from './programs/viewers.js';
import { windowsPrograms } from './programs/windows.js';
import { wrappers } from './programs/wrappers.js';
import type { Program } from './shell/call.js';
import { runAs } from './shell/run.js';
import type { ExitStatus, Shell } from './shell/state.js';
import { byName, each } from './shell/tables.js';
import { UNKNOWN } from './trace/text.js';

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
    'git-filter-repo': (call) => call.continueAs(git, ['filter-repo', ...call.args]),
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
  scaffolders,
  windowsPrograms,
  slowAndHarmless,
  { ccsleuth },
);

const SYSTEM_FOLDER =
  /^(?:\/usr|\/usr\/local|\/opt\/.*)?\/(?:s|gnu)?bin\/[^/]+$|\/Program Files[^/]*\/|\/Windows\/System32\//;
const TOOL_FOLDER = /(?:^|\/)(?:\.?bin|Scripts)\/[^/]+$|\/(?:(?:gradlew|mvnw)(?:\.bat|\.cmd)?|manage\.py)$/;
const GNU_PREFIX = /^g(?=(?:sed|find|grep|xargs|cp|mv|rm|tar|timeout|head|tail|sort|date|stat|make)$)/;
const VERSION_OR_EXTENSION = /(?<=^(?:python|pip|pypy))[\d.]+$|\.(?:exe|cmd|bat)$/;

/** Runs the program that the first word names, with the others as its arguments. */
export function runProgram(shell: Shell, [word, ...args]: string[]): ExitStatus {
  if (word === undefined) return 'yes';
  shell.trace.budget.spend(args.length * 10);
  const { clues } = shell.trace;
  if (clues.wasNotFound(word) || clues.couldNotOpen('shell', word))
    return runAs(shell, word, (call) => call.fail(), { isQuick: true });
  const { name, program, isQuick } = findProgram(shell, word, args);
  const withActs: Program = (call) => {
    noteActs(call);
    return program(call);
  };
  return runAs(shell, name, withActs, { args, isQuick });
}

interface Found {
  name: string;
  program: Program;
  isQuick: boolean;
}

function findProgram(shell: Shell, word: string, args: string[]): Found {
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
