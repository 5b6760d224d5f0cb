// Replaces what a call was thought to do with what it was seen to do.
import { groupBy } from '../../collections.js';
import { matcherOf } from '../../model/pattern.js';
import { isLink } from '../../sources/recorder/entries.js';
import type { Replayed } from '../replay/calls.js';
import { ABSENT } from '../rewind/contents.js';
import { isFirm, matters, type Step } from '../rewind/history.js';
import { type AuthoredChange, names, type Run } from './authors.js';
import { scopeOfSeen } from './leftovers.js';
import type { Recording } from './recording.js';

/** A script that asks for the home folder may write there, where no snapshot looks. */
const NAMES_HOME = /(?:^|[\s"'=])~\/|\$\{?HOME\b|expanduser|homedir\(|Path\.home\(/;

export class ObservedSteps {
  private readonly numbers = new Map<string | number, number>();
  private readonly changesByCall: Map<string | null, AuthoredChange[]>;
  private readonly runsByCall: Map<string | null, Run[]>;

  constructor(private readonly recording: Recording) {
    this.changesByCall = groupBy(recording.changes, ({ callId }) => callId);
    this.runsByCall = groupBy(recording.runs, ({ callId }) => callId);
  }

  /** The call with its steps corrected. What the recorder could not see stays as the transcript has it. */
  correct(replayed: Replayed): Replayed {
    const causeOf = causeFinder(replayed.steps);
    const changes = this.changesByCall.get(replayed.call.callId) ?? [];
    const observed = changes.flatMap((change) => this.stepsFor(change, causeOf(change), replayed));
    const confirmed = new Set(observed.filter(isFirm).map(({ path }) => path));
    const isReplaced = (step: Step) =>
      step.target === 'file' && confirmed.has(step.path) && this.sawEnd(replayed, step);
    const others = replayed.steps.filter((step) => !isReplaced(step));
    const disproved = new Set(others.filter((step) => this.isDisproved(replayed, step)));
    const isAllSeen = this.sawEnd(replayed) && this.recording.watches(replayed.cwd);
    return {
      ...replayed,
      steps: [...others.filter((step) => !disproved.has(step)), ...observed],
      effects: isAllSeen ? { ...replayed.effects, assumptions: [] } : replayed.effects,
      missed: this.missedEdits(replayed, disproved, changes),
    };
  }

  /** Whether the recording runs with no gap from the start of the call to the end of the step, or of all its work. */
  sawEnd({ call, at }: Replayed, step?: Step): boolean {
    const { recordedTimes, timeline } = this.recording;
    if (step?.actor === 'hook') return recordedTimes.sawAll(step.ts, step.at);
    const runs = this.runsByCall.get(call.callId) ?? [];
    const job = runs.find(({ kind }) => kind === 'background');
    if (job && step?.runsUntil !== null) return recordedTimes.sawAll(call.ts, job.to);
    const [run] = runs;
    return recordedTimes.sawAll(
      call.ts,
      run?.closedBy === undefined ? (run?.to ?? at) : timeline.at(run.closedBy).startedAt,
    );
  }

  private isDisproved(replayed: Replayed, step: Step): boolean {
    const { watches, watched, timeline } = this.recording;
    if (!this.sawEnd(replayed, step)) return false;
    if (step.path === null) {
      if (NAMES_HOME.test(replayed.call.command ?? '')) return false;
      const folders = replayed.effects.changes.filter(({ path }) => path === null).map(({ folder }) => folder);
      return (folders.length > 0 ? folders : [replayed.cwd]).every(watches);
    }
    if (!watches(step.path)) return false;
    if (step.action === 'delete' && watched.skipped.some(matcherOf(step.path))) return false;
    if (step.target !== 'file' || !isFirm(step) || step.runsUntil !== null || step.actor === 'hook') return true;
    // One snapshot can stand for several calls. It then shows only the last write to a file, or none if that undid the rest.
    const place = this.runsByCall.get(replayed.call.callId)?.[0]?.closedBy;
    const since = timeline.lastBy(replayed.call.ts);
    if (place === undefined) return false;
    return !timeline.changesTo(step.path).some(({ seenIn }) => seenIn > since && seenIn <= place);
  }

  /** A call that also moves files about, or writes one twice, may have put it back on purpose. */
  private missedEdits({ call, effects, steps }: Replayed, disproved: Set<Step>, changes: AuthoredChange[]): Step[] {
    const own = steps.filter((step) => step.actor !== 'hook' && matters(step));
    const hasSnapshot = this.runsByCall.get(call.callId)?.[0]?.closedBy !== undefined;
    if (call.command === null || effects.outcome !== 'ok' || !hasSnapshot) return [];
    if (own.some(({ kind, path }) => path !== null && kind !== 'edit')) return [];
    // The other steps are guesses from the times of files.
    const announced = new Set(effects.changes.map(({ path }) => path));
    return [...groupBy(own, ({ path }) => path).values()].flatMap(([step, again]) => {
      if (!step?.path || again || !announced.has(step.path) || !disproved.has(step) || !isFirm(step)) return [];
      const matches = matcherOf(step.path);
      return changes.some(({ path }) => matches(path)) ? [] : step;
    });
  }

  private stepsFor(change: AuthoredChange, cause: Step | undefined, { call, at, actor }: Replayed): Step[] {
    const { path, before, after, run } = change;
    const isNamed = cause?.path === path;
    const isJob = run?.kind === 'background';
    const isHook = run?.kind === 'hooks' || (run?.kind === 'edit' && !names(run, change));
    const { kind, method } = cause ?? { kind: 'opaque' as const, method: isHook ? 'hook' : 'unknown' };
    const common = {
      call: call.id,
      ts: call.ts,
      at: isJob || run?.kind === 'hooks' ? change.at : at,
      runsUntil: isJob ? change.at : null,
      actor: cause?.actor ?? (isHook ? 'hook' : actor),
      path,
      target: 'file',
      kind,
      method,
      scope: scopeOfSeen(change, this.recording.watched.project),
      evidence: change.by === 'session' && !change.isShared ? 'observed' : 'possible',
      seenBy: 'recorder',
      origin: isNamed ? cause.origin : movedPart(cause, cause?.origin, path),
      movedTo: isNamed ? cause.movedTo : movedPart(cause, cause?.movedTo, path),
      linked: Number(isLink(after) || (isNamed && cause.linked === 1)),
      digestBefore: isNamed ? cause.digestBefore : null,
      digestAfter: isNamed ? cause.digestAfter : null,
    } as const;
    const between = (from: string | number | undefined, to: string | number | undefined) => ({
      contentBefore: this.numberOf(from),
      contentAfter: this.numberOf(to),
    });
    const steps: Step[] = [];
    if (before?.id !== after?.id) {
      const action = after === null ? 'delete' : isNamed && cause.action === 'append' ? 'append' : 'write';
      steps.push({ ...common, action, ...between(before?.id, after?.id) });
    }
    if (before && after && before.mode !== after.mode)
      steps.push({ ...common, action: 'mode', ...between(before.mode, after.mode) });
    return steps;
  }

  /** The transcript's numbers for contents count up from `ABSENT`, so these count down. */
  private numberOf(value: string | number | undefined): number {
    if (value === undefined) return ABSENT;
    if (!this.numbers.has(value)) this.numbers.set(value, ABSENT - 1 - this.numbers.size);
    return this.numbers.get(value) as number;
  }
}

/** For a file inside a folder that was moved or copied, its place at the other end. */
function movedPart(cause: Step | undefined, otherEnd: string | null | undefined, path: string): string | null {
  if (!cause?.path || otherEnd === null || otherEnd === undefined) return null;
  return otherEnd !== '' && path.startsWith(`${cause.path}/`) ? otherEnd + path.slice(cause.path.length) : otherEnd;
}

/** Finds the step that best explains a change: one that names the file, then a glob or folder, then a script. */
function causeFinder(steps: Step[]): (change: AuthoredChange) => Step | undefined {
  const named = groupBy(steps, ({ path }) => path);
  let covering: { step: Step; matches: (path: string) => boolean }[] | undefined;
  return ({ path, before, after, run }) => {
    // The call's own steps say nothing of what a hook did after it.
    const isPossible = (step: Step) => run?.kind !== 'hooks' || step.actor === 'hook';
    const own = named.get(path)?.filter(isPossible) ?? [];
    const action = after === null ? 'delete' : before?.id === after.id ? 'mode' : 'write';
    const fits = (step: Step) =>
      (step.action === 'delete' || step.action === 'mode' ? step.action : 'write') === action;
    const naming = own.find((step) => fits(step) && step.kind === 'edit') ?? own.findLast(fits) ?? own.at(-1);
    if (naming) return naming;
    covering ??= steps.flatMap((step) => (step.path === null ? [] : { step, matches: matcherOf(step.path) }));
    const around = covering.filter(({ step, matches }) => isPossible(step) && matches(path)).map(({ step }) => step);
    return around.findLast(fits) ?? around.at(-1) ?? named.get(null)?.find(isPossible);
  };
}
