// What package managers and the tasks that they run say: the scripts, the lock file and test snapshots.
import type { OutputClues, OutputRemark } from '../../../effects/trace/clues.js';
import { type ClueReader, few, namesIn, some } from './lines.js';

const REMARKS: [OutputRemark, RegExp][] = [
  ['wrote snapshots', /^ ?› [1-9]\d* snapshots? (?:written|updated)|^ *Snapshots:? .*\b[1-9]\d* (?:written|updated)/],
  ['wrote Cargo.lock', /^ +Locking [1-9]\d* packages? /],
  ['wrote bun.lock', /^Saved lockfile$/],
  ['wrote yarn.lock', /^success Saved lockfile\.$/],
  [
    'kept lock file',
    /^Lockfile is up to date, resolution step is skipped$|^success Already up-to-date\.$|^Checked \d+ installs? .*\(no changes\)/,
  ],
];

/** npm and pnpm print `> shop@1.0.0 build`, then the script after another `>`, then an empty line. */
function packageScripts(lines: string[]): { name: string; script: string }[] {
  return lines.flatMap((line, at) => {
    const [, name] = /^> (?:\S+@\S* )?([\w:.-]+)(?: \/.*)?$/.exec(line) ?? [];
    const [script = '', after = ''] = lines.slice(at + 1, at + 3);
    return name && !lines[at - 1] && script.startsWith('> ') && after === '' ? { name, script: script.slice(2) } : [];
  });
}

/** Yarn and Bun start with `$ ` and the script. More such lines are other scripts, or a program's own output. */
function unnamedScript(lines: string[]): string | undefined {
  const [first, second] = lines;
  const line = first?.startsWith('yarn run v') ? second : first;
  const isOnly = lines.filter((each) => each.startsWith('$ ')).length === 1;
  return isOnly && line?.startsWith('$ ') ? line.slice(2) : undefined;
}

/** mise prints a task's name and first line. A line that was cut short, or is only a script's path, tells nothing. */
const MISE_TASK = /^\[[\w:.-]+\] \$ ([^…~/][^…]*)$/;

/** A `make` that another one started has its depth after its name, and so does not fit. */
const MISSING_TASK = [
  /^npm (?:error|ERR!) [Mm]issing script: "?([^"]+)"?$/,
  /^make: \*\*\* No rule to make target [`']([^']+)'\. +Stop\.$/,
];

function packageClues(lines: string[]): OutputClues {
  return {
    remarks: some(REMARKS.filter(([, pattern]) => lines.some((line) => pattern.test(line))).map(([remark]) => remark)),
    packageScripts: few(packageScripts(lines)),
    unnamedScript: unnamedScript(lines),
    missingTasks: few(namesIn(lines, MISSING_TASK)),
    miseTasks: few(namesIn(lines, [MISE_TASK])),
  };
}

export const packages: ClueReader = {
  sign: /^[>$] |\] \$ |napshot|Locking|ockfile|up-to-date|no changes|issing script|No rule/m,
  read: packageClues,
};
