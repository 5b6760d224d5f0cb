// Puts bytes to the history of each file, from every record but the recorder's. It adds no change and names no author.

import { compareText } from '../collections.js';
import type { Change } from '../history/types.js';
import { ABSENT } from '../model/content.js';
import { END_OF_TIME } from '../model/time/bounds.js';
import { contentOf } from '../sources/project/disk.js';
import { gitEvents } from './git/events.js';
import { NewFiles } from './new-files.js';
import type { ProjectRecords } from './project-records.js';
import { EXISTS, exactly, suggesting } from './records/clues.js';
import { shownBy } from './records/printed.js';
import { joinedSlices } from './records/slices.js';
import { lastWrite } from './records/timing.js';
import type { FileEvent, Look, Step } from './solver/events.js';
import { isStep, look } from './solver/events.js';
import { Solver } from './solver/solver.js';
import { stepOf } from './steps.js';
import type { Doubt } from './text/doubts.js';
import { version } from './text/version.js';
import { Touches } from './touches.js';

export class WorkedOut {
  readonly touches: Touches;
  private readonly newFiles: NewFiles;
  private readonly solvers = new Map<string, Solver>();

  /** With `moment`, each file has an event at that time, which says nothing and can be asked about. */
  constructor(
    readonly records: ProjectRecords,
    isChosen: (change: Change) => boolean,
    readonly moment?: Look,
  ) {
    this.touches = new Touches(records, isChosen);
    this.newFiles = new NewFiles(records);
  }

  solverOf(path: string): Solver {
    const solver =
      this.solvers.get(path) ??
      new Solver({
        events: this.eventsOf(path),
        doubtBetween: (earlier, later) => this.doubtBetween(path, earlier, later),
        otherVersions: () => this.records.sources.gitOf(path)?.otherVersions(path) ?? [],
      });
    this.solvers.set(path, solver);
    return solver;
  }

  private eventsOf(path: string): FileEvent[] {
    const { records } = this;
    const { disk, gitOf, backupsOf, looks } = records.sources;
    const steps = this.touches.of(path).map((touch) => this.withArrival(stepOf(records, touch, path)));
    this.addSignsOfNewFile(path, steps);

    const git = gitOf(path);
    const changing = new Set(steps.map(({ call }) => call));
    const readers = records.readersOf(path).filter((call) => !changing.has(call));
    const entry = disk?.at(path);
    const now = entry && contentOf(entry);
    const events = [
      ...steps,
      ...records.copiesOf(path).flatMap((copy) => this.departure(copy, steps) ?? []),
      ...readers.map((call) => look(call.end, ...shownBy(call, path).before)),
      ...joinedSlices(readers, path, steps),
      ...(looks.get(path) ?? []),
      ...backupsOf(path).map(({ at, content }) => look(at, exactly(content, 'backup'))),
      // The status of a project says nothing about the files of another repository inside it.
      ...(git ? gitEvents(git, git === records.git ? records.shownByGit : null, path, steps) : []),
      ...(this.moment ? [this.moment] : []),
      ...(now ? [look(END_OF_TIME, exactly(now, 'disk', entry.kind === 'file' ? entry.executable : undefined))] : []),
    ];
    // The sort is stable, so a look that has the same time as a step shows its result.
    return events.sort((a, b) => compareText(a.at, b.at));
  }

  /** Whether the copy holds just what its source held before the call. */
  private isPlainCopy({ origin, target, by, after, isLink }: Change): boolean {
    if (origin === null || target !== 'file' || isLink || !by) return false;
    const { history } = this.records.sources;
    const ofSource = history.changesTo(origin).find((change) => change.by === by);
    return history.isSame(after, ofSource ? ofSource.before : history.stateAt(origin, by.during.from)) === true;
  }

  private withArrival(step: Step): Step {
    const { change } = step;
    if (!change || !this.isPlainCopy(change)) return step;
    const source = () => this.solverOf(change.origin as string);
    const departure = () =>
      source().events.find((event) => event.change === change || (isStep(event) && event.change?.by === change.by));
    return { ...step, after: [...step.after, suggesting(() => source().knownBefore(departure()))] };
  }

  /** What arrived at the other end is what this file held. That is added to the call's own step, if it has one. */
  private departure(copy: Change, steps: Step[]): Look | null {
    if (!this.isPlainCopy(copy)) return null;
    const destination = () => this.solverOf(copy.path as string);
    const arrival = () => destination().steps.find(({ change }) => change === copy);
    const clue = suggesting(() => destination().knownAfter(arrival()));
    const own = steps.find(({ change }) => change?.by === copy.by);
    own?.before.push(clue);
    if (own?.change?.movedTo) own.wasExecutableOnArrival = () => destination().isExecutableAfter(arrival());
    return own ? null : { ...look(copy.at, clue), change: copy };
  }

  /** A command such as `echo x > file` works whether or not the file was there. */
  private addSignsOfNewFile(path: string, steps: Step[]): void {
    const step = steps.find(({ isSure }) => isSure);
    if (!step?.change?.by || ['removal', 'mode', 'restore'].includes(step.sort) || step.call?.diffOf(path)) return;
    const [first] = step.call?.changesTo(path) ?? [];
    const mayMake = first ? first.creates || first.kind !== 'edit' : step.sort !== 'edit';
    const wasRead = this.records.readersOf(path).some((reader) => reader.end < step.at && reader.outcome === 'ok');
    if (!mayMake || wasRead || this.records.sources.gitOf(path)?.entryBefore(path, { end: step.at })) return;

    const newness = this.newFiles.judge(path, step);
    step.before.push(newness === 'was-there' ? EXISTS : suggesting(() => [version(ABSENT, 'new-file', newness)]));
  }

  private doubtBetween(path: string, earlier: FileEvent, later: FileEvent): Doubt | null {
    const { records } = this;
    if (later.at === END_OF_TIME) {
      const timing = lastWrite(records.sources.disk, path, earlier.at, earlier.at);
      // A restore is dated by the next prompt, before which the user may have edited the file.
      const isRestore = isStep(earlier) && earlier.sort === 'restore';
      return (timing === 'earlier' || timing === 'during') && !isRestore ? null : 'written-since';
    }
    const isOther = ({ by }: Change) => by !== earlier.change?.by && by !== later.change?.by;
    if (records.hasUnnamedBetween(earlier.at, later.at, isOther)) return 'unseen-script';
    return records.hasPromptBetween(earlier.at, later.at) ? 'unseen-edit' : null;
  }
}
