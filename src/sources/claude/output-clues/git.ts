// What git says of its own work.
import type { FileList, GitRemark, OutputClues } from '../../../effects/trace/clues.js';
import { type ClueReader, few, MAX_FILES, matchesIn, namesIn, some } from './lines.js';

const GIT_REMARKS: [GitRemark, RegExp][] = [
  ['committed', /^\[[^\]]+ [0-9a-f]{7,}\] /],
  ['nothing-to-commit', /^(?:nothing (?:added )?to commit|no changes added to commit)/],
  ['up-to-date', /^(?:Already up.to.date|Current branch \S+ is up to date)\.$/],
  ['already-on-branch', /^Already on '/],
  ['updated-paths', /^Updated \d+ paths? from /],
  ['rebased', /^Successfully rebased and updated /],
  ['conflict', /^(?:Automatic merge failed|error: could not (?:apply|revert) )/],
  ['nothing-to-stash', /^No local changes to save$/],
  ['no-stash', /^No stash entries found\.$/],
  [
    'push-failed',
    /^error: failed to push some refs|^fatal: (?:No configured push destination|The current branch \S+ has no upstream branch)/,
  ],
  ['nothing-to-push', /^Everything up-to-date$/],
  [
    'no-remote',
    /^fatal: (?:unable to access '\w+:|Could not read from remote|Authentication failed|could not read Username)/,
  ],
  [
    'refused',
    new RegExp(
      [
        '^error: (?:Your local changes to the following|The following untracked working tree) files would be',
        '^error: cannot (?:pull with )?rebase: (?:You have unstaged|Your index contains)',
        '^fatal: (?:Not possible to fast-forward|Need to specify how to reconcile|invalid (?:reference|upstream))',
        "^fatal: '.+' is already (?:checked out|used by worktree)",
        "^fatal: couldn't find remote ref",
        '^merge: .+ - not something we can merge',
        '^There is no tracking information for the current branch',
      ].join('|'),
    ),
  ],
];

/** `src/{old => new}/a.c` and `old.c => new.c` give both names, and any other text gives itself. */
function namesInStat(entry: string): string[] {
  const [, before = '', old, now, after = ''] = /^(.*\{)?(.*?) => ([^}]*)(\}.*)?$/.exec(entry) ?? [];
  if (old === undefined) return [entry];
  return [old, now].map((middle) => `${before.slice(0, -1)}${middle}${after.slice(1)}`.replace('//', '/'));
}

/** Git follows a merge with a table of files, a line that counts them, and a line for each that it made or removed. */
function mergedFiles(lines: string[]): FileList | undefined {
  const conflicts = matchesIn(lines, [/^CONFLICT \(.+\): Merge conflict in (.+)$/, /^Auto-merging (.+)$/]).flat();
  const start = lines.findIndex((line) => /^(?:Fast-forward|Merge made by the .+ strategy\.)$/.test(line));
  if (start < 0) return some(conflicts) && { written: [...new Set(conflicts)].slice(0, MAX_FILES), isComplete: false };

  const rest = lines.slice(start + 1).filter((line) => !line.startsWith('Squash commit'));
  const end = rest.findIndex((line) => !line.startsWith(' '));
  const table = end < 0 ? rest : rest.slice(0, end);
  const rows = matchesIn(table, [/^ (\S.*?) +\| +(?:\d+|Bin)/]).flat();
  const [count] = matchesIn(table, [/^ (\d+) files? changed/]).flat();
  // Git shortens a long name, and quotes an odd one.
  const entries = rows.filter((entry) => !/^\.\.\.|"/.test(entry)).slice(0, MAX_FILES);
  const moves = entries.map(namesInStat).filter((names) => names.length === 2);
  const withMode = (verb: string): string[] => matchesIn(table, [new RegExp(`^ ${verb} mode \\d+ ([^"]+)$`)]).flat();
  const created = [...withMode('create'), ...moves.flatMap((names) => names.slice(1))].slice(0, MAX_FILES);
  const deleted = [...withMode('delete'), ...moves.flatMap((names) => names.slice(0, 1))].slice(0, MAX_FILES);
  const written = entries.filter(
    (entry) => !entry.includes(' => ') && ![created, deleted].some((list) => list.includes(entry)),
  );
  const isComplete = entries.length === Number(count);
  return {
    written,
    created: some(created),
    deleted: some(deleted),
    isComplete,
    hasOthers: Number(count) > entries.length,
  };
}

function gitClues(lines: string[]): OutputClues {
  return {
    git: few(lines.flatMap((line) => GIT_REMARKS.find(([, pattern]) => pattern.test(line))?.[0] ?? [])),
    merged: mergedFiles(lines),
    cleaned: some(namesIn(lines, [/^Removing (\S.*)$/]).slice(0, MAX_FILES)),
  };
}

export const git: ClueReader = {
  sign: / [0-9a-f]{7,}\] |to commit|up.to.date|^(?:Already|Auto|Updated|Successfully|No |error:|fatal:|merge:|There is no|Fast-forward|Merge made|CONFLICT|Removing)/m,
  read: gitClues,
};
