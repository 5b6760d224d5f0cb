// A clone has no reflog of the session. The commit ids that the transcript printed stand in for it, and where they
// leave HEAD unknown, that is kept, so that git's version is in doubt there.

import type { ProgramRun } from '../../effects/trace/effects.js';
import type { RecalledCall } from '../../session/calls/recalled-call.js';
import { REFLOG_PRECISION_MS } from '../../sources/project/git/checkouts.js';
import type { RefMove } from '../../sources/project/git/reflog.js';
import type { DatedCommit, Repository } from '../../sources/project/git/repository.js';
import type { SessionStatus } from '../../sources/transcripts/recall.js';
import { headAtSessionStart, type PrintedHead, printedHeads, runsThatMoveHead, verbOf } from './printed-heads.js';

export interface HeadLog {
  moves: RefMove[];
  /** The times, in milliseconds, at which HEAD was at a commit that is not known. */
  unknown: { from: number; to: number }[];
  /** The calls that may have put another commit's files in place, and printed no id. */
  blindSwitches: RecalledCall[];
}

export interface SessionInGit {
  since: number;
  until: number;
  /** Those that ran git in this repository, in order. */
  calls: RecalledCall[];
  statuses: SessionStatus[];
}

/** Git's own log where it tells of the session, and else what the transcript shows, followed by git's own. */
export function headLog(repository: Repository, logged: RefMove[], session: SessionInGit): HeadLog {
  const own = { moves: logged, unknown: [], blindSwitches: [] };
  const reachesBack = logged.some(({ time }) => time <= session.until);
  if (reachesBack && !repository.isElsewhere) return own;
  const log = new StandInLog(repository, session);
  const loggedAt = new Map(logged.toReversed().map(({ to, time }) => [to, time]));
  // A project that was only moved has been at each of the commits by the time that it was seen there.
  const isOtherClone = log.sightings.some(({ id, time }) => (loggedAt.get(id) ?? Infinity) > time);
  if (!isOtherClone && (reachesBack || log.moves.length === 0)) return own;
  return {
    moves: [...log.moves, ...logged.filter(({ time }) => time > session.until)],
    unknown: log.unknown,
    blindSwitches: log.blindSwitches,
  };
}

class StandInLog implements HeadLog {
  readonly moves: RefMove[] = [];
  readonly unknown: HeadLog['unknown'] = [];
  readonly blindSwitches: RecalledCall[] = [];
  readonly sightings: { id: string; time: number }[] = [];
  private readonly commitOf: (id: string) => DatedCommit | undefined;
  private readonly madeMeanwhile: DatedCommit[];

  constructor(
    private readonly repository: Repository,
    private readonly session: SessionInGit,
  ) {
    const { since, until, calls, statuses } = session;
    const [status] = statuses.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at));
    const first = status && headAtSessionStart(status.summary);
    const printed = calls.map((call) => ({ call, heads: printedHeads(call) }));
    this.commitOf = repository.commitFinder(
      [...printed.flatMap(({ heads }) => heads.map(({ id }) => id)), first ?? []].flat(),
    );
    this.madeMeanwhile = repository.commitsMadeIn(since, until);

    // The summary of a session that began after git had been used says nothing of the start.
    if (first && !calls.some(({ start }) => start < status.at)) {
      const commit = this.commitOf(first);
      if (commit) this.sightings.push({ id: commit.id, time: Date.parse(status.at) });
      if (commit) this.wasAt(commit.id, Date.parse(status.at));
      else this.lose(since);
    }
    for (const { call, heads } of printed) this.follow(call, heads.length > 0 ? heads : this.quietCommit(call));
    this.addLaterCommits();
  }

  private get head(): string | null {
    return this.moves.at(-1)?.to ?? null;
  }

  private get isLost(): boolean {
    return this.unknown.at(-1)?.to === Infinity;
  }

  private follow(call: RecalledCall, heads: PrintedHead[]): void {
    const [start, end] = [Date.parse(call.start), Date.parse(call.end)];
    const movers = runsThatMoveHead(call);
    const onlyCommits = movers.length === 1 && !movers[0]?.args.includes('--amend');
    for (const { id, verb } of heads) {
      const commit = this.commitOf(id) ?? this.madeMeanwhile.find((each) => each.id === id);
      if (!commit) {
        this.lose(start);
        continue;
      }
      this.sightings.push({ id: commit.id, time: end });
      // A commit that was refused leaves HEAD where it was.
      const wasThere = verb === null || (verb === 'commit' && commit.time + REFLOG_PRECISION_MS <= start);
      if (wasThere) this.wasAt(commit.id, start);
      else if (verb === 'commit' && onlyCommits && commit.parent) this.wasAt(commit.parent, start);
      if (!wasThere) this.arrive(commit.id, end, `${verb}: as printed`);
    }
    const last = movers.findLast((run) => mayReachOtherCommit(call, run));
    if (last && heads.at(-1)?.verb !== verbOf(last)) this.lose(end);
    if (this.isLost && movers.some((run) => run.name !== 'git commit' && mayReachOtherCommit(call, run)))
      this.blindSwitches.push(call);
  }

  /** `git commit -q` prints nothing, but its commit has the call's time and follows the last one. */
  private quietCommit(call: RecalledCall): PrintedHead[] {
    if (
      this.isLost ||
      runsThatMoveHead(call)
        .map(({ name }) => name)
        .join() !== 'git commit'
    )
      return [];
    const [start, end] = [Date.parse(call.start), Date.parse(call.end)];
    const made = this.madeMeanwhile.filter(
      ({ time, parent }) => parent === this.head && time + REFLOG_PRECISION_MS > start && time <= end,
    );
    return made.length === 1 ? made.map(({ id }) => ({ id, verb: 'commit' })) : [];
  }

  /** Commits that follow the last one seen may have been made by hand during the session. */
  private addLaterCommits(): void {
    const children = new Map(this.madeMeanwhile.map(({ id, parent }) => [parent, id]));
    let last = this.head;
    while (last !== null && children.has(last)) last = children.get(last) as string;
    if (last !== null && last !== this.head) this.add(last, this.session.until, 'merge: not recorded', true);
  }

  private wasAt(id: string, time: number): void {
    if (this.head === null && !this.isLost) {
      const start = this.repository.commitMadeBy(this.session.since, id);
      if (start) this.add(start, this.session.since - REFLOG_PRECISION_MS, 'commit: as printed');
    }
    if (this.head !== id) this.add(id, time - REFLOG_PRECISION_MS, 'commit: not recorded', true);
    this.find(time);
  }

  private arrive(id: string, time: number, message: string): void {
    this.add(id, time, message, this.isLost);
    this.find(time);
  }

  private add(to: string, time: number, message: string, isAfterGap = false): void {
    const inOrder = Math.max(time, this.moves.at(-1)?.time ?? time);
    this.moves.push({ from: this.head, to, time: inOrder, message, isAfterGap });
  }

  private lose(time: number): void {
    if (!this.isLost) this.unknown.push({ from: time, to: Infinity });
  }

  private find(time: number): void {
    const last = this.unknown.at(-1);
    if (last?.to === Infinity) last.to = time;
  }
}

/** Restoring or unstaging files and starting a branch use the same commands, but leave HEAD at its commit. */
function mayReachOtherCommit(call: RecalledCall, { name, args }: ProgramRun): boolean {
  const { gitActs, changes } = call.effects;
  if (name === 'git reset') return !args.includes('--') && args.some((word) => !/^-|^HEAD$|^\.$/.test(word));
  if (name !== 'git checkout' && name !== 'git switch') return true;
  const rewritesTree = changes.some(({ method, target }) => method === 'git' && target !== 'file');
  return rewritesTree && gitActs.some(({ act }) => act === 'switch-branch');
}
