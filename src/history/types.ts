// What sources state, and the changes that are made of it. docs/architecture.md shows how the pieces fit.
import type { Action, Certainty, Kind, Scope, Target } from '../model/change.js';
import type { Prompted } from '../model/prompted.js';

/** Times are ISO 8601 in UTC, so they compare as text. Both ends belong to the span. */
export interface Span {
  from: string;
  to: string;
}

/** `edit-tool` and `bash` are the main thread's. A `worktree-agent` is a subagent in a worktree of its own. */
export type Actor = 'edit-tool' | 'bash' | 'subagent' | 'worktree-agent' | 'user' | 'hook' | 'restore';

/** Work that can write files. Two sources may tell of the same activity, under the same id. */
export interface Activity {
  id: string;
  /** A `job` goes on while other things happen. A `prompt` writes nothing: it shows when the session was at work. */
  kind: 'prompt' | 'call' | 'hook' | 'job' | 'restore';
  actor: Actor;
  session: string;
  /** For a hook that no call set off, the nearest call. */
  call: string | null;
  /** When the prompt that it belongs to was sent. */
  promptAt: string | null;
  during: Span;
  /** No record shows its end, so `during` reaches as far as it can have. */
  isEndUnknown?: boolean;
  /** Where a change that nobody saw takes its place in time, if not at the start of a job or the end of the rest. */
  countsAt?: string;
  /** Nothing is known of what it set out to do, so it may have written anything. */
  isUnread?: boolean;
  /** It is known to write no file but those that it names. */
  writesNothingElse?: boolean;
  /** What is taken on trust about it, such as "`npm test` wrote nothing", and the folder that it ran in. */
  trusted?: { assumptions: string[]; folder: string };
  /** `git add` or `git commit` ran, so git's version of a file may no longer be the old one. */
  stagesWork?: boolean;
  /** A snapshot was taken as it ended. */
  hasOwnSnapshot?: boolean;
  /** The folder of a subagent that works in a copy of the project. */
  worktree?: string;
  /** Set on a restore that ccsleuth made: the rewind that it was for, if any, and how far back it reached. */
  repairs?: { rewindId?: string; since: string };
}

/** What is known of a file's content. With no name at all, it is known only that the file was there. */
export interface Names {
  /** Git's id, from the recorder. */
  blob?: string;
  /** A digest of the bytes. */
  bytes?: string;
  /** A digest of the text as the edit tools record it, with CRLF turned into LF. */
  text?: string;
  /** Equal labels mean equal content. Different ones mean nothing. */
  label?: string;
  /** As `stat` gives it, with the kind of file. */
  mode?: number;
}

/** What an activity says that it does to a file, to a glob or folder, or to files that it does not name. */
export interface Claim {
  path: string | null;
  target: Target;
  /** Where unknown files are taken to lie. */
  folder: string;
  kind: Kind;
  method: string;
  action: Action;
  evidence: Certainty;
  /** It also works where no file was, so it may have made the file. */
  creates?: boolean;
  /** The file that a copy or a move took the content from. */
  from?: string;
  /** A move is a write that has this, and then a delete that has `movedTo`. Null where the other end is unknown. */
  movedFrom?: string | null;
  movedTo?: string | null;
  /** After a change of mode, whether the file's owner may run it. */
  executable?: boolean;
  /** Set when the path becomes a link. It holds the other name of a hard link. */
  links?: string[];
  /** Git puts back its own version (`discard`), sets the work aside (`stash`) or brings that back (`unstash`). */
  git?: 'discard' | 'stash' | 'unstash';
  /** What a record shows on each side. Null means that there was no file. */
  before?: Names | null;
  after?: Names | null;
  /** A restore puts back what the file held at this time. */
  backTo?: string;
  /** It is no change by itself, but explains one that a source saw, as a formatting hook on an edited file does. */
  onlyIfSeen?: boolean;
  /** Its unknown files may lie in the home folder too. */
  mayReachHome?: boolean;
}

interface Statement {
  source: 'transcript' | 'checkpoints' | 'git' | 'disk' | 'snapshots';
  /** The id of the call, prompt or snapshot whose record says so. Null for what was read from the project. */
  record: string | null;
}

/** A command's text, or an edit's record. */
export interface Does extends Statement {
  says: 'does';
  /** The id of the activity. */
  by: string;
  claim: Claim;
}

/** A file was seen to change at some time in the span, by whomever. */
export interface Written extends Statement {
  says: 'written';
  path: string;
  action: 'write' | 'delete' | 'mode';
  during: Span;
  /** When the source looked, and when it had last looked before. The file's time may narrow `during` down. */
  seenAt: string;
  since?: string;
  before?: Names | null;
  after?: Names;
  /** The content is known to differ. A file's time shows only that it was written. */
  isDifferent?: boolean;
  /** Git does not ignore it, so it is someone's work even in a folder such as `dist`. */
  isKept?: boolean;
  /** The activity for which the source looked. */
  seenWith?: string;
  /** Its time may be wrong or someone else was at work, so only a claim that names the file shows who wrote it. */
  isAuthorInDoubt?: boolean;
  /** The file may not have changed in this span at all. */
  isUnsure?: boolean;
  /** It is too weak to stand alone, and counts only where such a claim covers the file. */
  onlyWith?(claim: Claim): boolean;
}

/** What files held at the end of the span. Nothing of the session's ran during it. */
export interface Held extends Statement {
  says: 'held';
  during: Span;
  files: ReadonlyMap<string, Names | null>;
  /** They differed from git's versions. */
  areUncommitted?: boolean;
}

/** The source saw every change in the span to the paths that it covers. */
export interface Complete extends Statement {
  says: 'complete';
  during: Span;
  /** With `isWhole`, it must also cover all that lies under the folder or glob. */
  covers(path: string, isWhole?: boolean): boolean;
}

/** One statement by one source. Nothing changes it afterwards. */
export type Evidence = Does | Written | Held | Complete;

/** All that a source has to say. */
export interface Testimony {
  activities: Activity[];
  evidence: Evidence[];
}

/** Equal numbers mean equal contents; `History.isSame` knows of more that are equal. Null means no file. */
export type State = { content: number; mode: number } | null;

/** What one activity, or nobody known, did to one path. */
export interface Change {
  path: string | null;
  target: Target;
  kind: Kind;
  method: string;
  action: Action;
  scope: Scope;
  /** Its place in time. */
  at: string;
  /** For a job that nobody saw write, the latest time at which it can have done so. */
  mayBeAsLateAs: string | null;
  before: State;
  after: State;
  /** Null when nothing that could have done it was running. */
  by: Activity | null;
  actor: Actor | null;
  /** How sure it is that the file changed. Who changed it is another question. */
  certainty: Certainty;
  /** The activity was only running at the time, and someone who leaves no record may have made the change. */
  isAuthorInDoubt: boolean;
  /** Other activities that fit as well. */
  rivals: Activity[];
  /** The source of a copy, a move or a hard link. */
  origin: string | null;
  /** For the delete that ends a move, where the file went; '' if that is not known. */
  movedTo: string | null;
  /** The path, and its origin if it has one, became a link. */
  isLink: boolean;
  because: Evidence[];
}

/** Claude Code's copy of a file, which a restore puts back. */
export interface Backup {
  /** It holds what the file held at this time. */
  at: string;
  /** Set if it is dated after the edit that it was taken for, and may hold the text from before: the edit's start. */
  mayBeFrom?: string;
  /** With `mayBeFrom`: the time of a later checkpoint that found the file equal to it. A restore has the same effect. */
  confirmedBy?: string;
  /** Its file was never found. */
  isMissing?: boolean;
}

/** Which files a code restore sets, and to what. */
export interface Backups {
  /** The paths that have a backup by then. */
  tracked(until: string): string[];
  hasCheckpoint(promptId: string): boolean;
  /** What a restore to the prompt, made at `until`, sets the path to; null if it leaves the path alone. */
  backupFor(target: Prompted, path: string, until: string): Backup | null;
}
