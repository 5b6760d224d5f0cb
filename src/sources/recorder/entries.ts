// The lines of a session's journal. Released journals must stay readable, so fields may be added but never changed.
import type { FileEffect, GitAct } from '../../effects/trace/effects.js';
import type { Prompted } from '../../model/prompted.js';
import { BadRecord, isObject, type Json, time } from '../records/fields.js';

export const ENTRY_TYPE = 'ccsleuth-recorder';

/** What a path held. */
export interface RecordedVersion {
  /** Git's id of the content. Where the content was not kept, `unkept:` and something that changes with it. */
  id: string;
  /** As `stat` gives it, with the kind of file. A symbolic link's content is its target. */
  mode: number;
}

export interface JournalChange {
  /** Relative to the project, or absolute if it lies outside. */
  path: string;
  /** Null where there was no file. */
  before: RecordedVersion | null;
  after: RecordedVersion | null;
  /** When it last changed, if the file system tells. */
  at?: string;
  /** It lies in a folder that git ignores. */
  ignored?: true;
}

/** With `link`, the link itself is recorded, but it leads out of the project and what lies there is not. */
export type SkipReason = 'dependencies' | 'large-ignored-folder' | 'large-file' | 'unreadable' | 'store-full' | 'link';

export interface SkippedPath {
  path: string;
  reason: SkipReason;
}

/** `dialog` is when a menu opens, and `rewind` is just after a rewind or a menu that may have been one. */
type Trigger =
  | 'start'
  | 'prompt'
  | 'notification'
  | 'before-call'
  | 'call'
  | 'turn-end'
  | 'dialog'
  | 'rewind'
  | 'repair'
  | 'end'
  | 'catch-up';

export interface RecordedCall {
  id: string;
  startedAt: string;
  /** The file of an edit tool that succeeded, absolute. */
  edited?: string;
  agent?: string;
  /** Set when the command goes on in the background. */
  task?: string;
  /** The hook does not run before this tool. */
  isUnannounced?: true;
}

/** A file, a folder or a glob that a call named, and that is watched although the project's scan does not take it in. */
export interface WatchedPlace {
  /** Absolute, as are `starts`. */
  path: string;
  /** Where its files are looked for. Empty if it lies behind a link, and its files are watched by their real paths. */
  starts: string[];
  /** The times of its files show that none has changed since then. */
  since: string;
}

/** Why a snapshot was taken. */
export interface Occasion {
  trigger: Trigger;
  call?: RecordedCall;
  /** With `turn-end`: the user stopped the work on the prompt. */
  interrupted?: true;
  /** With `turn-end`: the background tasks that were still running. */
  running?: string[];
  /** With `turn-end`: every call of this prompt that can write has a line or a snapshot of its own. */
  namesEveryCall?: true;
  /** With `turn-end`: when the user typed the `!` command that it follows. No hook fires for one. */
  typedAt?: string;
  /** With `notification`: the background call that has ended. */
  finishedCall?: string;
}

interface Line {
  sessionId: string;
  id: string;
  timestamp: string;
}

/** The project was looked at from `startedAt` until `timestamp`. */
export interface Snapshot extends Line, Occasion {
  kind: 'snapshot';
  startedAt: string;
  project: string;
  /** The snapshot since which `changes` happened. Null when it is not known what changed. */
  previous: string | null;
  /** Set on a fork's first snapshot, whose `previous` belongs to this session. */
  previousSession?: string;
  changes: JournalChange[];
  /** The folders that are gone, each with the permissions that it had. */
  goneFolders?: [path: string, permissions: number][];
  /** What was first left out in this snapshot. */
  skipped?: SkippedPath[];
  /** Files that are first watched from here on, although they lie outside the project or in a skipped folder. */
  alsoWatched?: string[];
  /** The places that are watched from here on, until a snapshot has them in `unwatched` and does not look. */
  watched?: WatchedPlace[];
  unwatched?: string[];
  /** Another session was at work in the same project since the previous snapshot. */
  besideOtherSession?: true;
}

/** A snapshot that should have been taken, and was not. */
export interface Gap extends Line {
  kind: 'gap';
  project: string;
  reason: string;
}

/** A later entry with the same `rewindId` corrects an earlier one. */
export interface RecordedRewind extends Line {
  kind: 'rewind';
  rewindId: string;
  /** The first snapshot after it. */
  snapshot: string;
  /** `mod`: Claude Code said so. `fork`: the transcript did. `files`: files went back to what a prompt had seen. */
  sign: 'mod' | 'fork' | 'files';
  target: Prompted;
  /** With `files`: the earliest prompt that fits as well as the target does. */
  earliest: Prompted;
  /** The absolute paths that it changed. */
  restored: string[];
}

/** What a call says that it will do to a file, a glob or folder, or files that it does not name. Paths are absolute. */
export type AnnouncedChange = Omit<
  FileEffect,
  'text' | 'appended' | 'isLiteral' | 'inPlace' | 'fromDisk' | 'isUnconditional'
>;

/** A call that is about to run, unless it is refused. */
export interface AnnouncedCall extends Line {
  kind: 'call';
  project: string;
  /** The id of the call. */
  call: string;
  tool: string;
  agent?: string;
  /** Where it starts. */
  folder: string;
  /** Empty for a command that only reads. */
  changes: AnnouncedChange[];
  /** Those of the changes that go through a link, with their real paths. */
  behindLinks?: AnnouncedChange[];
  /** It runs something, such as a test, that is only taken on trust to write nothing. */
  isTrusted?: true;
  /** It runs `git add` or `git commit`. */
  stagesWork?: true;
  /** The files that it does not name may lie in the home folder. */
  mentionsHome?: true;
  /** It removes these repositories. Each bundle holds the commits that no remote was known to have. */
  savedCommits?: { repository: string; bundle: string }[];
  gitActs?: Pick<GitAct, 'act' | 'folder' | 'revision' | 'evidence'>[];
}

/** What a run of `recover --apply` or `--undo`, or the question at a rewind, sets out to do. */
export interface RepairAim {
  /** The rewind that it puts right, if it is for one. */
  rewindId?: string;
  /** It takes back work from this time on. */
  since: string;
  /** Nothing that the rewind left remains. */
  isWhole: boolean;
  /** It takes back an earlier repair. */
  isUndo?: true;
}

/** ccsleuth wrote files from `startedAt` until `timestamp`. */
export interface RecordedRepair extends Line, RepairAim {
  kind: 'repair';
  project: string;
  startedAt: string;
  /** Absolute. */
  files: string[];
}

export type JournalEntry = Snapshot | Gap | RecordedRewind | AnnouncedCall | RecordedRepair;

export const UNKEPT = 'unkept:';

/** Stands for a content that was not kept. */
export const unkeptId = (size: number, modified: number): string => `${UNKEPT}${size}:${modified}`;

export const isKept = (version: RecordedVersion): boolean => !version.id.startsWith(UNKEPT);

export const isLink = (version: RecordedVersion | null): boolean =>
  version !== null && (version.mode & 0o170000) === 0o120000;

export const sameVersion = (a: RecordedVersion | null, b: RecordedVersion | null): boolean =>
  a?.id === b?.id && a?.mode === b?.mode;

const isText = (value: unknown): value is string => typeof value === 'string';
const isTime = (value: unknown) => isText(value) && time(value) === value;
const isListOf = (value: unknown, test: (item: unknown) => boolean) => Array.isArray(value) && value.every(test);
const isPrompt = (value: unknown) => isObject(value) && isText(value.promptId) && isTime(value.ts);
const isVersion = (value: unknown) =>
  value === null || (isObject(value) && isText(value.id) && Number.isInteger(value.mode));
const hasPath = (value: unknown): value is Json => isObject(value) && isText(value.path);
const isChange = (value: unknown) =>
  hasPath(value) && isVersion(value.before) && isVersion(value.after) && (value.at === undefined || isTime(value.at));

const isWatched = (value: unknown) => hasPath(value) && isListOf(value.starts, isText) && isTime(value.since);
const isAnnouncedChange = (value: unknown) =>
  isObject(value) && (value.path === null || isText(value.path)) && isText(value.folder) && isText(value.action);

function isWhole(line: Json): boolean {
  if (!isText(line.sessionId) || !isText(line.id) || !isTime(line.timestamp)) return false;
  switch (line.kind) {
    case 'snapshot':
      return (
        isTime(line.startedAt) &&
        isText(line.project) &&
        isListOf(line.changes, isChange) &&
        isListOf(line.skipped ?? [], hasPath) &&
        isListOf(
          line.goneFolders ?? [],
          (pair) => Array.isArray(pair) && isText(pair[0]) && Number.isInteger(pair[1]),
        ) &&
        isListOf(line.alsoWatched ?? [], isText) &&
        isListOf(line.watched ?? [], isWatched) &&
        isListOf(line.unwatched ?? [], isText) &&
        isListOf(line.running ?? [], isText) &&
        (line.call === undefined || (isObject(line.call) && isTime(line.call.startedAt)))
      );
    case 'rewind':
      return (
        isText(line.rewindId) && isPrompt(line.target) && isPrompt(line.earliest) && isListOf(line.restored, isText)
      );
    case 'call':
      return (
        [line.project, line.call, line.tool, line.folder].every(isText) &&
        isListOf(line.changes, isAnnouncedChange) &&
        isListOf(line.behindLinks ?? [], isAnnouncedChange) &&
        isListOf(line.savedCommits ?? [], (saved) => isObject(saved) && isText(saved.bundle)) &&
        isListOf(line.gitActs ?? [], isObject)
      );
    case 'repair':
      return isTime(line.startedAt) && isTime(line.since) && isText(line.project) && isListOf(line.files, isText);
    default:
      return line.kind === 'gap' && isText(line.reason);
  }
}

/** A line that is left out breaks the chain of snapshots, so the time around it counts as not recorded. */
export function decodeEntry(line: Json): JournalEntry {
  if (!isWhole(line)) throw new BadRecord("a line of the recorder's journal is damaged");
  return line as unknown as JournalEntry;
}
