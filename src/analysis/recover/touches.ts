// Which calls changed a file. A command may name only a folder, a glob or nothing, and then git and the file's time tell.
import { groupBy } from '../../collections.js';
import { isWithin } from '../../model/paths.js';
import { isFirm } from '../rewind/history.js';
import type { Call, Step } from './call.js';
import { lastWrite, type Timing } from './disk.js';
import type { FileChange } from './events.js';
import type { Choice, IncidentRecords } from './incident-records.js';
import { Renames } from './renames.js';
import { unnamedEditsOf } from './shell-call.js';
import type { Transfer, Transfers } from './transfers.js';

/** One call's part in one file's history. */
export interface Touch {
  call: Call;
  /** Empty if the call names no file, or only moved git's HEAD. */
  steps: Step[];
  sureness: FileChange['sureness'];
  /** When it was done with the file. */
  end: string;
  /** It checked out a commit in which the file differs. */
  movesHead: boolean;
  /** The copy or move that brought the file here. */
  transfer?: Transfer;
}

export class TouchFinder {
  private readonly chosenUnnamed: Call[];
  /** The calls, chosen or not, whose effect on any file can be worked out although they name none. */
  private readonly unnamedEditors: { call: Call; folder: string }[];
  private readonly renames: Renames;

  constructor(
    private readonly records: IncidentRecords,
    private readonly transfers: Transfers,
    choice: Choice,
  ) {
    const unnamed = [...new Set(records.unnamed.map(({ call }) => call))];
    this.chosenUnnamed = unnamed.filter(choice.includes);
    this.unnamedEditors = unnamed.flatMap(
      (call) => unnamedEditsOf(call)?.map(({ folder }) => ({ call, folder })) ?? [],
    );
    this.renames = new Renames(records);
  }

  touchesOf(path: string): Touch[] {
    const byCall = groupBy(this.records.stepsCovering(path), ({ call }) => call);
    const moves = this.records.sources.gitOf(path)?.movesOf(path) ?? [];
    const movers = new Set(moves.flatMap(({ call, rewritesFiles }) => (call && rewritesFiles ? call : [])));
    const arrivals = this.transfers.into(path);
    const touches = [...new Set([...byCall.keys(), ...movers])].flatMap((call): Touch | [] => {
      const steps = byCall.get(call)?.map(({ step }) => step) ?? [];
      const transfer = arrivals.findLast((each) => each.call === call);
      const end = [call.end, ...steps.map(({ at }) => at)].sort().at(-1) as string;
      const touch = { call, steps, end, movesHead: movers.has(call), transfer };
      const sureness = this.surenessOf(touch, path);
      return sureness ? { ...touch, sureness } : [];
    });
    // Where a file's time fits several calls, the one that names the file wrote it.
    const hasWriter = touches.some(
      ({ call, end, sureness }) => sureness === 'named' && this.timing(path, call, end) === 'during',
    );
    const weighed = touches.map(
      (touch): Touch => (hasWriter && touch.sureness === 'timed' ? { ...touch, sureness: 'maybe' } : touch),
    );
    return [...weighed, ...this.unnamedTouches(path, touches)].map((touch) =>
      touch.sureness === 'timed' && this.renames.mayFollow(touch.call, path) ? { ...touch, sureness: 'maybe' } : touch,
    );
  }

  private timing(path: string, call: Call, end = call.end): Timing {
    return lastWrite(this.records.sources.disk, path, call.start, end);
  }

  /** Null if the call left the file alone. */
  private surenessOf(touch: Omit<Touch, 'sureness'>, path: string): Touch['sureness'] | null {
    const { call, steps, movesHead, transfer } = touch;
    const naming = steps.filter((step) => step.path === path && isFirm(step));
    // The archive also puts files down to a call by their times.
    const isToldOf = ({ action, method }: Step) =>
      action === 'delete' || (call.command === null ? method === call.tool : call.tellsOf(path));
    if (movesHead || naming.some(isToldOf)) return 'named';
    if (naming.length > 0) return 'timed';
    // Claude Code's diff also lists what other programs wrote meanwhile. The archive has seen through that.
    if (call.diffOf(path) && call.changesTo(path).length === 0) return 'maybe';
    // A change of mode leaves the file's time as it was.
    if (steps.some((step) => step.path === path && step.action === 'mode')) return 'maybe';
    const timing = this.timing(path, call);
    // A move keeps the file's time, so one that is newer came there later.
    if (transfer?.isMove) return timing !== 'later' || this.records.knownPaths.has(transfer.from) ? 'named' : null;
    if (timing === 'earlier' || this.isRuledOut(path, call, steps)) return null;

    const isGone = this.records.sources.disk?.at(path).kind === 'absent';
    const isRemoved = steps.some((step) => isFirm(step) && step.action === 'delete');
    if (isRemoved && (isGone || this.records.sources.gitOf(path)?.entryBefore(path, call))) return 'named';
    if (timing === 'during' && (!isGone || steps.some((step) => step.action === 'delete'))) return 'timed';
    return 'maybe';
  }

  private isRuledOut(path: string, call: Call, steps: Step[]): boolean {
    const git = this.records.sources.gitOf(path);
    if (call.record?.diff && !call.isOpenEnded && !call.diffOf(path) && git?.entryBefore(path, call)) return true;
    if (!git || !steps.every((step) => step.method === 'git' && step.kind === 'tooling')) return false;
    // `git clean` removes only what git does not track, and its other commands touch only what it does.
    const isTracked = git.entryBefore(path, call) !== null || git.stashedBy(call, path).length > 0;
    const isClean = steps.every((step) => step.action === 'delete');
    const wasWritten = this.timing(path, call) === 'during' || this.records.stepsNaming(path).length > 0;
    return isClean ? isTracked : !isTracked && !wasWritten;
  }

  /**
   * Of the chosen calls that name no file: one during which the file was last written, and the first, from before
   * which the file's old content has to come. Also each in-place edit that may have reached the file.
   */
  private unnamedTouches(path: string, named: Touch[]): Touch[] {
    if (!isWithin(this.records.sources.project, path)) return [];
    const isAccountedFor = named.some(({ call, end }) => this.timing(path, call, end) === 'during');
    const isOther = (call: Call) => !named.some((touch) => touch.call === call);
    const others = this.chosenUnnamed.filter(isOther);
    const writer = isAccountedFor ? undefined : others.findLast((call) => this.timing(path, call) === 'during');
    const [first] = others;
    const isFirstNeeded = first && (writer || named.length > 0);
    const mayHaveWritten = (call: Call) => isOther(call) && this.timing(path, call) !== 'earlier';
    const editors = this.unnamedEditors.filter(({ folder }) => isWithin(folder, path)).map(({ call }) => call);
    const calls = new Set([
      isFirstNeeded && mayHaveWritten(first) ? first : undefined,
      writer,
      ...editors.filter(mayHaveWritten),
    ]);
    return [...calls].flatMap((call): Touch | [] =>
      call ? { call, steps: [], sureness: call === writer ? 'timed' : 'maybe', end: call.end, movesHead: false } : [],
    );
  }
}
