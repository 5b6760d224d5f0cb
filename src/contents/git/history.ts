// What git says that a file held at a time.

import { posix } from 'node:path';
import { ABSENT, holding, isSame, textOf } from '../../model/content.js';
import type { RecalledCall } from '../../session/calls/recalled-call.js';
import { usesGit } from '../../session/calls/recalled-call.js';
import { type Checkout, Checkouts, REFLOG_PRECISION_MS } from '../../sources/project/git/checkouts.js';
import type { RefMove } from '../../sources/project/git/reflog.js';
import type { Conversion, GitEntry, IndexEntry, Repository, Stash } from '../../sources/project/git/repository.js';
import type { SessionStatus } from '../../sources/transcripts/recall.js';
import type { Clue } from '../solver/events.js';
import type { Doubt } from '../text/doubts.js';
import { hasCrlf, toCrlf } from '../text/lines.js';
import { type Basis, type Version, version } from '../text/version.js';
import { type HeadLog, headLog } from './stand-in-log.js';

/** What the transcripts hold, and a way to tell the calls that ran in one repository. */
export interface GitUse {
  calls: RecalledCall[];
  statuses: SessionStatus[];
  isInRepository(folder: string): boolean;
}

/** A move of HEAD, with the call that made it if there was one. */
export interface PlacedMove {
  move: Checkout;
  call: RecalledCall | null;
  at: string;
  /** False for a commit or a soft reset, which leave the files as they are. */
  rewritesFiles: boolean;
}

const RESETS_FILES = ['--hard', '--keep', '--merge', '--abort'];
const DROPPED_STASH = /^Dropped \S+ \(([0-9a-f]{40,64})\)/gm;

export class GitHistory {
  private readonly checkouts: Checkouts;
  private readonly log: HeadLog;
  private readonly index: Map<string, IndexEntry>;
  private readonly placed = new Map<Checkout, PlacedMove>();
  private readonly stashes: Stash[];
  private readonly conversions = new Map<string, Conversion>();
  private readonly ignored = new Set<string>();

  constructor(
    readonly repository: Repository,
    readonly since: string,
    until: string,
    { calls, statuses, isInRepository }: GitUse,
  ) {
    const usingGit = calls.filter((call) => usesGit(call.effects));
    const span = { since: Date.parse(since), until: Date.parse(until) };
    const ranHere = ({ effects }: RecalledCall) =>
      effects.programs.every(
        ({ name, folder }) => !name.startsWith('git') || (folder !== null && isInRepository(folder)),
      );
    const logged = withRealTimes(repository.headMoves(), usingGit);
    this.log = headLog(repository, logged, { ...span, calls: usingGit.filter(ranHere), statuses });
    this.checkouts = new Checkouts(repository, this.log.moves, span.since, span.until);
    this.index = repository.index();
    const dropped = usingGit.flatMap((call) => [...(call.record?.output?.matchAll(DROPPED_STASH) ?? [])]);
    this.stashes = repository.stashes(dropped.map(([, id]) => id as string));
    for (const move of this.checkouts.moves) {
      const call = causeOf(move, usingGit);
      const at = call?.end ?? new Date(move.time + REFLOG_PRECISION_MS - 1).toISOString();
      const isSoft =
        move.message.startsWith('reset') &&
        call !== null &&
        !call.effects.programs.some(({ args }) => args.some((word) => RESETS_FILES.includes(word)));
      this.placed.set(move, { move, call, at, rewritesFiles: !isSoft && !move.message.startsWith('commit') });
    }
  }

  /** Reads what is needed about these files, in a few runs of git. */
  prepare(paths: string[]): void {
    const names = paths.map((path) => this.nameOf(path)).filter((name) => !this.conversions.has(name));
    if (names.length === 0) return;
    for (const [name, conversion] of this.repository.conversions(names)) this.conversions.set(name, conversion);
    for (const name of this.repository.ignored(names)) this.ignored.add(name);
    const entries = names.flatMap((name) => [this.checkouts.start?.get(name), ...this.laterEntries(name)]);
    this.repository.load(entries.flatMap((entry) => entry?.id ?? []));
  }

  /** Every file that git has known since the start, and those on disk that it does not ignore. */
  knownPaths(): string[] {
    const names = new Set([...this.checkouts.paths(), ...this.index.keys(), ...this.repository.untracked()]);
    // In a sparse checkout, most of these were never there.
    const watched = [...names].filter((name) => !this.index.get(name)?.isUnwatched);
    return watched.map((name) => posix.join(this.repository.top, name));
  }

  moves(): PlacedMove[] {
    return [...this.placed.values()];
  }

  movesOf(path: string): PlacedMove[] {
    return this.checkouts.movesOf(this.nameOf(path)).map((move) => this.placed.get(move) as PlacedMove);
  }

  /** The calls after which the commit was not known, and stayed so until at least that time. */
  blindSwitchesBefore(at: string): RecalledCall[] {
    const span = this.unknownSpanAt(at);
    return span ? this.log.blindSwitches.filter(({ end }) => Date.parse(end) >= span.from && end <= at) : [];
  }

  /** Whether it is known which commit was checked out. */
  covers(at: string): boolean {
    return (this.checkouts.start !== null || this.hasMovedBy(at)) && !this.unknownSpanAt(at);
  }

  /** Whether the index, a stash or a commit that was checked out since the start has the file. */
  has(path: string): boolean {
    const name = this.nameOf(path);
    return [this.checkouts.start?.get(name), ...this.laterEntries(name)].some(Boolean);
  }

  /** Whether `git status` lists such a file when it is untracked. */
  wouldList(path: string): boolean {
    return !this.isIgnored(path) && this.repository.isOn('status.showUntrackedFiles');
  }

  isUnwatched(path: string): boolean {
    return this.index.get(this.nameOf(path))?.isUnwatched === true;
  }

  isIgnored(path: string): boolean {
    this.prepare([path]);
    return this.ignored.has(this.nameOf(path));
  }

  conversionOf(path: string): Conversion {
    this.prepare([path]);
    return this.conversions.get(this.nameOf(path)) ?? 'none';
  }

  isMovedBy(call: RecalledCall): boolean {
    return this.moves().some((placed) => placed.call === call);
  }

  entryBefore(path: string, call: { end: string }): GitEntry | null {
    return this.checkouts.entry(this.nameOf(path), (move) => (this.placed.get(move) as PlacedMove).at < call.end);
  }

  entryAfter(path: string, move: Checkout): GitEntry | null {
    return move.changes.get(this.nameOf(path)) ?? null;
  }

  /** In the commit that was checked out; null if that lacks the file. */
  entryAt(path: string, at: string): GitEntry | null {
    return this.checkouts.entry(this.nameOf(path), (move) => (this.placed.get(move) as PlacedMove).at <= at);
  }

  /** What the index holds, if that is not what the commit holds. */
  staged(path: string): IndexEntry | null {
    const entry = this.index.get(this.nameOf(path));
    return entry && entry.writtenAt > 0 && entry.id !== this.checkouts.entry(this.nameOf(path), () => true)?.id
      ? entry
      : null;
  }

  /** The file in a stash that the call made. */
  stashedBy(call: RecalledCall, path: string): Version[] {
    const stash = this.stashes.find(({ time, files }) => ranAt(call, time) && files.has(this.nameOf(path)));
    return stash ? this.versionsOf(path, stash.files.get(this.nameOf(path)) ?? null, 'git-stash') : [];
  }

  /** The file's other versions, which may confirm a record that has lost its line ends. */
  otherVersions(path: string): Version[] {
    const name = this.nameOf(path);
    const from = (basis: Basis, entry: GitEntry | null | undefined) =>
      entry ? this.versionsOf(path, entry, basis, 'unconfirmed') : [];
    return [
      ...from('git-index', this.index.get(name)),
      ...this.stashes.flatMap((stash) => from('git-stash', stash.files.get(name))),
      ...this.checkouts.movesOf(name).flatMap((move) => from('git-history', move.changes.get(name))),
      ...from('git-history', this.checkouts.start?.get(name)),
    ];
  }

  /** That the file may have held the version of the commit that was checked out. */
  clueAt(path: string, at: string, ...doubts: Doubt[]): Clue {
    return this.clueFrom(path, this.entryAt(path, at), 'git', ...doubts, ...this.doubtsAt(path, at));
  }

  /** Without a reflog, the commit may be a guess, or the file may have got another version at an unknown time. */
  doubtsAt(path: string, at: string): Doubt[] {
    const isGuess = (this.checkouts.isStartGuessed && !this.hasMovedBy(at)) || this.unknownSpanAt(at) !== undefined;
    const changesInGap = this.movesOf(path).some(
      ({ move, at: seenAt }) => move.isAfterGap && seenAt > at && this.entryAfter(path, move),
    );
    return isGuess || changesInGap ? ['may-have-changed'] : [];
  }

  clueFrom(path: string, entry: GitEntry | null, basis: Basis, ...doubts: Doubt[]): Clue {
    // Such a file is usually one with changes that are never to be committed.
    const unwatched: Doubt[] = this.isUnwatched(path) ? ['older-version'] : [];
    return {
      suggests: () => this.versionsOf(path, entry, basis, ...doubts, ...unwatched),
      executable: entry && this.repository.isOn('core.fileMode') ? entry.kind === 'executable' : undefined,
    };
  }

  /** What the file on disk may have held when git stored it as `entry`. */
  private versionsOf(path: string, entry: GitEntry | null, basis: Basis, ...doubts: Doubt[]): Version[] {
    if (!entry) return [version(ABSENT, basis, ...doubts)];
    const bytes = entry.kind === 'other' ? null : this.repository.blob(entry.id);
    if (!bytes) return [];
    if (entry.kind === 'link') return [version({ exists: true, bytes, isLink: true }, basis, ...doubts)];
    const stored = holding(bytes);
    const conversion = this.conversionOf(path);
    if (conversion === 'filter') return [version(stored, basis, 'unconfirmed')];
    const text = conversion === 'none' ? null : textOf(stored);
    if (!text?.includes('\n') || hasCrlf(text)) return [version(stored, basis, ...doubts)];

    // The index remembers how large the file was on disk, which tells the two forms apart.
    const indexed = this.index.get(this.nameOf(path));
    const forms = [bytes, Buffer.from(toCrlf(text))];
    const sized = forms.find((form) => indexed?.id === entry.id && indexed.size === form.length);
    if (sized) return [version(holding(sized), basis, ...doubts)];
    return (conversion === 'crlf' ? forms.toReversed() : forms).map((form) =>
      version(holding(form), basis, ...doubts, 'line-ends'),
    );
  }

  private laterEntries(name: string): (GitEntry | null | undefined)[] {
    return [
      this.index.get(name),
      ...this.checkouts.movesOf(name).map((move) => move.changes.get(name)),
      ...this.stashes.map((stash) => stash.files.get(name)),
    ];
  }

  private unknownSpanAt(at: string) {
    return this.log.unknown.find(({ from, to }) => from <= Date.parse(at) && Date.parse(at) < to);
  }

  private hasMovedBy(at: string): boolean {
    const [first] = this.placed.values();
    return first !== undefined && first.at <= at;
  }

  private nameOf(path: string): string {
    return path.slice(this.repository.top.length).replace(/^\//, '');
  }
}

/** Turns a suggestion into the claim that the file held one of its versions, or held none of them. */
export function claiming(clue: Clue, held: boolean): Clue {
  const allows: Clue['allows'] = (content) => {
    const versions = clue.suggests?.().filter((each) => !each.doubts.includes('unconfirmed')) ?? [];
    return versions.length === 0 || versions.some((each) => isSame(each.content, content)) === held;
  };
  return held ? { ...clue, allows } : { allows };
}

const ranAt = (call: RecalledCall, time: number) =>
  time + REFLOG_PRECISION_MS > Date.parse(call.start) && time <= Date.parse(call.end);

/** The reflog takes its times from GIT_COMMITTER_DATE, but its order is true, and so are the times of the calls. */
function withRealTimes(moves: RefMove[], calls: RecalledCall[]): RefMove[] {
  const times = moves.map(({ time }) => time);
  for (const call of calls.filter(({ effects }) => effects.gitActs.some(({ isBackdated }) => isBackdated))) {
    const made = moves.findLastIndex(({ message }) => {
      const subject = /^commit[^:]*: (.+)/.exec(message)?.[1];
      return (
        subject !== undefined && call.ran('git commit').some(({ args }) => args.some((word) => word.includes(subject)))
      );
    });
    if (made >= 0) times[made] = Date.parse(call.start);
  }
  let latest = 0;
  return moves.map((move, index) => {
    const isBackdated = (times[index] as number) < latest;
    latest = Math.max(latest, times[index] as number);
    // All that is known is that it came later, so it must not pass for how things stood before.
    if (isBackdated) latest = Math.max(latest, times.slice(index).find((time) => time >= latest) ?? Date.now());
    return { ...move, time: latest };
  });
}

/** Several calls may fit in the reflog's second. The one that names the move's kind, such as "commit", made it. */
function causeOf(move: Checkout, calls: RecalledCall[]): RecalledCall | null {
  const running = calls.filter((call) => ranAt(call, move.time));
  const verb = /^[a-z-]+/.exec(move.message)?.[0] ?? '';
  const names = verb === 'checkout' ? [verb, 'switch'] : verb === 'reset' ? [verb, 'stash'] : [verb];
  return running.find((call) => call.ran(...names.map((name) => `git ${name}`)).length > 0) ?? running.at(-1) ?? null;
}
