// One history for each file, built from what the sources state. It opens no file and starts no program.
//
//   1. find.ts       joins the statements that are about one change
//   2. attribute.ts  says who made a change that a source saw
//   3. rule-out.ts   drops a claim that a source which saw everything did not see
//   4. link.ts       gives each change its states, and finds the states that must be equal
import { compareText, indexAt } from '../collections.js';
import { PathIndex } from '../model/path-index.js';
import { Activities } from './activities.js';
import type { Assumed } from './assumptions.js';
import { isSeen } from './changes.js';
import { Finder } from './find.js';
import { Ledger } from './ledger.js';
import { link } from './link.js';
import { Coverage } from './rule-out.js';
import type { SessionFolders } from './scope.js';
import type { Change, Does, Evidence, Names, Span, State, Testimony } from './types.js';

export class History {
  /** In order of time. */
  readonly changes: Change[];
  readonly activities: Activities;
  readonly coverage: Coverage;
  readonly ruledOut: Does[];
  readonly assumed: Assumed[];
  private readonly ledger: Ledger;
  private patterns: PathIndex<Change> | undefined;

  constructor(testimonies: Testimony[], folders: SessionFolders) {
    const evidence = testimonies.flatMap((testimony) => testimony.evidence);
    const thatSays = <Says extends Evidence['says']>(says: Says) =>
      evidence.filter((each): each is Extract<Evidence, { says: Says }> => each.says === says);
    this.activities = new Activities(
      testimonies.flatMap(({ activities }) => activities),
      thatSays('does'),
    );
    this.coverage = new Coverage(thatSays('complete'));
    const { work, ruledOut } = new Finder(this.activities, thatSays('written'), this.coverage);
    this.ruledOut = ruledOut;
    this.ledger = new Ledger(this.activities, this.coverage, folders);
    const assumed = link(this.ledger, work, thatSays('held'));
    this.changes = [...this.ledger.byPath.values()].flat().sort((a, b) => compareText(a.at, b.at));
    for (const change of this.changes) if (this.isOnlyNoticed(change)) change.certainty = 'possible';

    const trusted = this.activities.all.flatMap((by) =>
      (by.trusted?.assumptions ?? []).map((text) => ({ by, text, place: by.trusted?.folder as string })),
    );
    this.assumed = [...trusted, ...assumed].filter(({ by, place }) => !this.coverage.sawAll(place, by.during));
  }

  /** Of a file, or of a folder or a glob as it was named; under null, those of unknown files. */
  changesTo(path: string | null): Change[] {
    return this.ledger.byPath.get(path) ?? [];
  }

  /** The changes to folders and globs that take in the file. */
  changesAround(path: string): Change[] {
    this.patterns ??= new PathIndex(this.changes, (change) => change);
    return this.patterns.covering(path).filter((change) => change.path !== path);
  }

  /** From `from` up to, but not including, `to`. */
  changesIn({ from, to }: Span): Change[] {
    const placeOf = (time: string) => indexAt(this.changes, ({ at }) => at, time);
    return this.changes.slice(placeOf(from), placeOf(to));
  }

  /** Undefined for a file of which nothing is known. */
  stateAt(path: string, at: string): State | undefined {
    return this.ledger.stateAt(path, at);
  }

  /** Whether the contents are equal, whatever the modes. Undefined where it cannot be told. */
  isSame(a: State | undefined, b: State | undefined): boolean | undefined {
    if (a === undefined || b === undefined) return undefined;
    return a && b ? this.ledger.identities.isSame(a.content, b.content) : a === b;
  }

  namesOf(state: NonNullable<State>): Names {
    return this.ledger.identities.namesOf(state.content);
  }

  /**
   * Of one path's changes in order, those that still show at the end. When the file comes back to a state that it had,
   * all since then cancels out: a temp file, a stash and its pop, or work and the restore that undid it.
   */
  lasting(changes: Change[]): Change[] {
    const keyOf = (state: State) => (state ? `${this.ledger.identities.root(state.content)} ${state.mode}` : '');
    const kept: Change[] = [];
    const placeByStart = new Map<string, number>();
    for (const change of changes) {
      if (!placeByStart.has(keyOf(change.before))) placeByStart.set(keyOf(change.before), kept.length);
      kept.push(change);
      const start = placeByStart.get(keyOf(change.after));
      if (start !== undefined) for (const { before } of kept.splice(start)) placeByStart.delete(keyOf(before));
    }
    return kept;
  }

  /** Whether the session was working on a prompt, as against waiting for the next. */
  wasAtWork(session: string, at: string): boolean {
    return this.activities
      .runningIn({ from: at, to: at })
      .some((each) => each.kind === 'prompt' && each.session === session);
  }

  /** Claude Code also notes a file that was merely saved again, or that a rewind of the conversation made it forget. */
  private isOnlyNoticed(change: Change): boolean {
    const isNoticed =
      change.by === null && isSeen(change) && change.because.every(({ source }) => source === 'transcript');
    return isNoticed && this.isSame(change.before, change.after) !== false;
  }
}
