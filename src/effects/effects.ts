// What the shell analysis is given, and what it finds. Paths are absolute, as `resolvePath` spells them.

import type { Action, Kind, Target } from '../model/change.js';

export interface Change {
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
  /** Set when the path becomes a link. It holds the other name of a hard link, which becomes one too. */
  links?: string[];
  /** Git puts back its own version (`discard`), sets the work aside (`stash`) or brings that back (`unstash`). */
  git?: 'discard' | 'stash' | 'unstash';
  /** The whole content afterwards, where the command spells it out. */
  text?: string;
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

export interface Effects {
  /** In the order in which they happen. */
  changes: Change[];
  reads: Read[];
  /** Files that it opened to read or search before changing them, and that were therefore there. */
  opened: string[];
  /** Something reads the stdin that the command inherited. */
  readsStdin: boolean;
  /** `git add` or `git commit` ran, so git's version of a file may no longer be the old one. */
  stagesWork: boolean;
}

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
}
