// Each path's changes so far, and what records show of it. Where a record contradicts the changes, one is missing.
import { indexAt } from '../collections.js';
import { latest } from '../model/time/bounds.js';
import type { Activities } from './activities.js';
import { whoMayHaveWritten } from './attribute.js';
import { missingChange } from './changes.js';
import { Identities } from './identities.js';
import type { Coverage } from './rule-out.js';
import type { SessionFolders } from './scope.js';
import type { Activity, Change, Evidence, Names, Span, State } from './types.js';
import { USUAL_MODE, WorkingTree } from './working-tree.js';

export class Ledger {
  readonly identities = new Identities();
  readonly tree = new WorkingTree(this.identities);
  /** Under null, the changes to unknown files. */
  readonly byPath = new Map<string | null, Change[]>();
  private readonly lastShown = new Map<string, { at: string; names: Names | null }>();
  /** The files whose bytes were seen to be what the edit tools record, so that the two digests can be compared. */
  private readonly withPlainText = new Set<string>();

  constructor(
    private readonly activities: Activities,
    private readonly coverage: Coverage,
    readonly folders: SessionFolders,
  ) {}

  add(change: Change): void {
    const changes = this.byPath.get(change.path);
    if (changes) changes.push(change);
    else this.byPath.set(change.path, [change]);
  }

  /** Undefined for a file of which nothing is known. */
  stateAt(path: string, at: string): State | undefined {
    const changes = this.byPath.get(path) ?? [];
    let next = indexAt(changes, (change) => change.at, at);
    while (changes[next]?.at === at) next++;
    return next < changes.length ? changes[next]?.before : this.tree.get(path)?.state;
  }

  /** A record shows what a change left. */
  showResult(path: string, names: Names): void {
    const file = this.tree.present(path);
    const shown = this.stateNamed(path, names, file.state);
    if (file.state) this.identities.join(file.state.content, shown.content);
    file.state = file.lastPresent = shown;
    file.isModeKnown ||= names.mode !== undefined;
  }

  /** A record shows what the file held at a time when nothing known was changing it. */
  show(path: string, names: Names | null, evidence: Evidence, at: string): void {
    const [lastShown, last] = [this.lastShown.get(path), this.byPath.get(path)?.at(-1)];
    this.lastShown.set(path, { at, names });
    if (lastShown?.names === names && (last?.at ?? '') < lastShown.at) return;

    const known = this.tree.get(path);
    const shown = names && this.stateNamed(path, names, known?.state);
    const file = known ?? this.tree.add(path, shown, shown ? null : 'sure');
    file.isModeKnown ||= names?.mode !== undefined;
    if (shown && file.state && this.identities.join(file.state.content, shown.content)) {
      const { text, bytes } = this.identities.namesOf(shown.content);
      if (text !== undefined && text === bytes) this.withPlainText.add(path);
      if (shown.mode !== file.state.mode) file.state = shown;
    } else if (shown || file.state) {
      const during = { from: latest(lastShown?.at ?? '', last?.at ?? ''), to: at };
      if (evidence.source !== 'snapshots' && this.coverage.sawAll(path, during)) return;
      const found = { path, at: latest(at, during.from), before: file.state, after: shown };
      this.add(missingChange(found, evidence, this.suspectsOf(path, during, last), this.folders));
      file.state = shown;
    }
  }

  private suspectsOf(path: string, during: Span, last: Change | undefined): Activity[] {
    const suspects = whoMayHaveWritten(path, during, this.activities);
    // A command may not have done what it claimed, and an edited file that was then seen to change may have been reformatted.
    const isLastInDoubt = last?.certainty !== 'observed' || last.because.some(({ says }) => says === 'written');
    return last?.by && last.at === during.from && isLastInDoubt ? [...suspects, last.by] : suspects;
  }

  private stateNamed(path: string, names: Names, old: State | undefined): NonNullable<State> {
    const all = names.text !== undefined && this.withPlainText.has(path) ? { bytes: names.text, ...names } : names;
    return { content: this.identities.named(all), mode: names.mode ?? old?.mode ?? USUAL_MODE };
  }
}
