// What the shell analysis is given, and what it finds. Paths are absolute, as `resolvePath` spells them.

import type { Action, Kind, Target } from '../../model/change.js';
import type { CheckResult } from '../../model/outcome.js';
import type { OutputClues } from './clues.js';
import type { ReadDisk } from './disk.js';

export interface FileEffect {
  /** A file, a glob or a folder; null when the target is unknown. */
  path: string | null;
  target: Target;
  /** Where an unknown target is taken to lie: the working folder, or a temp folder for `$(mktemp)`. */
  folder: string;
  kind: Kind;
  /** `sed`, `heredoc`, `redirect`, `tee`, `patch`, `script`, or the program's name. */
  method: string;
  action: Action;
  evidence: 'inferred' | 'possible';
  /** The change also works where no file was (`>`, `touch`, a copy's destination), so it may have made the file. */
  creates?: boolean;
  /** The file that a copy or move took the content from. */
  from?: string;
  /** A move is a write that has this, and then a delete that has `movedTo`. Null where the other end is unknown. */
  movedFrom?: string | null;
  movedTo?: string | null;
  /** After a change of mode, whether the file's owner may run it, where the command says so. */
  executable?: boolean;
  /** Set when the path becomes a link. It holds the other name of a hard link, which becomes one too. */
  links?: string[];
  /** Git puts back its own version (`discard`), sets the work aside (`stash`) or brings that back (`unstash`). */
  git?: 'discard' | 'stash' | 'unstash';
  /** The whole content afterwards, where the command spells it out. */
  text?: string;
  /** For an append, what it adds, where the command spells that out. */
  appended?: string;
  /** What it writes is a here-document just as the command holds it. All other text is worked out, and may be wrong. */
  isLiteral?: boolean;
  /** For `sed -i` and `perl -i` with a script that is wholly known: that script, and the other options as written. */
  inPlace?: { script: string; options: string[] };
  /** It comes from a task or a script as that stood on disk when it was looked up, which may be later. */
  fromDisk?: boolean;
  /** With `fromDisk`: it would be `inferred` and lie in no branch, had the command spelled it out. */
  isUnconditional?: boolean;
  /** It belongs to a job that the command left running, so it may come after the command has ended. */
  isDetached?: boolean;
}

export interface Read {
  path: string;
  partial: boolean;
  /** The program that chose the lines: `sed`, `head`, `tail`, `awk`, `cat`... */
  method: string;
  /** Negative counts from the end; null when whole, or not a range of lines. */
  from: number | null;
  to: number | null;
}

const DESTRUCTIVE_ACTS = ['reset-hard', 'checkout', 'clean', 'stash-drop', 'branch-delete', 'force-push'] as const;

/** The ways in which git can discard work. */
export type DestructiveAct = (typeof DESTRUCTIVE_ACTS)[number];

export const isDestructive = (act: string): act is DestructiveAct => DESTRUCTIVE_ACTS.some((name) => name === act);

/** Something that git did, beyond changing files. */
export interface GitAct {
  /** `merge` stands for all that brings in commits: also pull, rebase and cherry-pick. */
  act: 'commit' | 'push' | 'switch-branch' | 'merge' | DestructiveAct;
  /** The words of the git command, shortened, with `…` for what is not known. */
  command: string;
  folder: string;
  /** The branch or commit that it goes to or brings in, where the command names one. */
  revision?: string;
  evidence: 'inferred' | 'possible';
  /** A commit that was given another time than the clock's. */
  isBackdated?: boolean;
}

/** What can be lost that no file restore takes back. Where a use of a program fits several, the first counts. */
export const LOSSES = ['database', 'storage', 'repository', 'publish', 'infrastructure'] as const;

export type Loss = (typeof LOSSES)[number];

export interface LossAct {
  loss: Loss;
  /** The verb and its target, in the command's own words. */
  what: string;
  evidence: 'inferred' | 'possible';
}

/** `other` is a build, a type check or a lint. */
export type CheckKind = 'test' | 'other';

/** A part of the output. For a whole file, `changesBefore` counts the command's changes that came before it. */
export type Printed =
  { text: string } | { file: string; isNumbered: boolean; changesBefore: number } | { unknown: true };

/** One run of a program. */
export interface ProgramRun {
  /** For a program such as git, with its subcommand: `git status`. */
  name: string;
  /** The words after the name. */
  args: string[];
  /** Null if the command does not show it. */
  folder: string | null;
  /** How many of the command's changes came before it. */
  changesBefore: number;
  /** It is known to have written nothing, with nothing taken on trust. */
  onlyLooks: boolean;
}

export interface Effects {
  /** In the order in which they began. */
  programs: ProgramRun[];
  /** In the order in which they happen. */
  changes: FileEffect[];
  reads: Read[];
  /** Files that it opened to read or search before changing them, and that were therefore there. */
  opened: string[];
  /** The same for files whose place here is not known, as a reader would name them: `…/.env`, `web:/srv/.env`. */
  openedElsewhere: string[];
  /** Something reads the stdin that the command inherited. */
  readsStdin: boolean;
  /** `git add` or `git commit` ran, so git's version of a file may no longer be the old one. */
  stagesWork: boolean;
  gitActs: GitAct[];
  losses: LossAct[];
  /** The kinds of check that it ran. */
  checks: CheckKind[];
  /** How they ended, where the command's exit code is theirs. */
  checkByExitCode?: CheckResult;
  /** What was taken on trust, as clauses such as "`npm test` wrote nothing". */
  assumptions: string[];
  /** The command is one simple command: no list, pipe or loop. */
  isLone: boolean;
  /** It started a job with `&`, and did not wait for it. */
  leavesRunning: boolean;
  /** What it printed to stdout, in order. */
  printed: Printed[];
  /** It speaks of the home folder, so a script of it may write there. */
  mentionsHome: boolean;
}

export const noEffects = (): Effects => ({
  programs: [],
  changes: [],
  reads: [],
  opened: [],
  openedElsewhere: [],
  readsStdin: false,
  stagesWork: false,
  gitActs: [],
  losses: [],
  checks: [],
  assumptions: [],
  isLone: false,
  leavesRunning: false,
  printed: [],
  mentionsHome: false,
});

export interface Setting {
  /** The folder in which the command starts. */
  cwd: string;
  /** The session's project folder, where that is not `cwd`. */
  project?: string;
  home: string | null;
  /** How the command ended; `unfinished` when it was stopped, left running or has no result. */
  ending: 'ok' | 'failed' | 'unfinished';
  /** Files that earlier calls edited, with their whole content where that is known. */
  earlier: ReadonlyMap<string, string | null>;
  /** The text that scripts read and write is followed too. A text that is followed too simply could hide a change. */
  followsText?: boolean;
  /** The user's shell is zsh, which runs what Claude Code calls Bash. */
  isZsh?: boolean;
  /** The command runs behind `ssh`. */
  isOtherMachine?: boolean;
  /** Variables that are known to be in the environment. */
  variables?: Record<string, string>;
  /** What it is given on stdin, where that is known. */
  stdin?: string;
  readDisk?: ReadDisk;
  /** Whether a path is a folder as the command starts. Only someone who looks just before it runs can tell. */
  isFolder?: (path: string) => boolean;
  clues?: OutputClues;
}
