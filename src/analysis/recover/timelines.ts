// Puts together each file's timeline from all the evidence.
import { compareText } from '../../collections.js';
import { END_OF_TIME } from '../../model/time/bounds.js';
import { changeOf } from './call-change.js';
import { asNoticed, EXISTS, exactly, offering } from './clues.js';
import { contentOf, lastWrite } from './disk.js';
import { type FileChange, type FileEvent, isChange, type Observation, observation } from './events.js';
import { gitEvents } from './git-events.js';
import type { Choice, IncidentRecords, Restore } from './incident-records.js';
import { NewFiles } from './new-files.js';
import { shownBy } from './printed.js';
import { Timeline } from './timeline.js';
import { type Touch, TouchFinder } from './touches.js';
import { type Transfer, Transfers } from './transfers.js';
import { ABSENT, type Doubt, version } from './version.js';

export class Timelines {
  readonly touchFinder: TouchFinder;
  readonly transfers: Transfers;
  private readonly newFiles: NewFiles;
  private readonly built = new Map<string, Timeline>();

  /** With `moment`, each timeline has an event at that time, which says nothing and can be asked about. */
  constructor(
    readonly records: IncidentRecords,
    private readonly choice: Choice,
    private readonly moment?: Observation,
  ) {
    this.transfers = new Transfers(records);
    this.touchFinder = new TouchFinder(records, this.transfers, choice);
    this.newFiles = new NewFiles(records);
  }

  of(path: string): Timeline {
    const timeline =
      this.built.get(path) ??
      new Timeline({
        events: this.eventsOf(path),
        doubtBetween: (earlier, later) => this.doubtBetween(path, earlier, later),
        spares: () => this.records.sources.gitOf(path)?.spares(path) ?? [],
      });
    this.built.set(path, timeline);
    return timeline;
  }

  private eventsOf(path: string): FileEvent[] {
    const { records } = this;
    const { disk, gitOf, backupsOf, noticesOf, restores } = records.sources;
    const touches = this.touchFinder.touchesOf(path).sort((a, b) => compareText(a.end, b.end));
    const changes = touches.map((touch) => this.changeWithArrival(touch, path));
    this.addSignsOfNewFile(path, touches, changes);

    const git = gitOf(path);
    const readers = records.readersOf(path).filter((call) => !touches.some((touch) => touch.call === call));
    const entry = disk?.at(path);
    const now = entry && contentOf(entry);
    const events = [
      ...changes,
      ...restores.flatMap((restore) => this.changeByRestore(restore, path) ?? []),
      ...this.transfers.outOf(path).flatMap((transfer) => this.departure(transfer, changes) ?? []),
      ...readers.map((call) => observation(call.end, ...shownBy(call, path).before)),
      ...noticesOf(path).map((notice) => observation(notice.at, asNoticed(notice))),
      ...backupsOf(path).map(({ at, content }) => observation(at, exactly(content, 'backup'))),
      ...(git ? gitEvents(records, git, path, changes) : []),
      ...(this.moment ? [this.moment] : []),
      ...(now
        ? [observation(END_OF_TIME, exactly(now, 'disk', entry.kind === 'file' ? entry.executable : undefined))]
        : []),
    ];
    // At the same time as a change, an observation shows its result.
    return events.sort((a, b) => compareText(a.at, b.at));
  }

  private changeWithArrival(touch: Touch, path: string): FileChange {
    const change = changeOf(this.records, touch, path, this.choice.includes(touch.call));
    const { transfer } = touch;
    if (transfer && isPlain(transfer)) {
      const source = () => this.of(transfer.from);
      const departure = () => source().events.find((event) => event.call === touch.call);
      change.after.push(offering(() => source().knownBefore(departure())));
    }
    return change;
  }

  /** What arrived at the other end is what this file held. That is added to the call's change of it, if it has one. */
  private departure(transfer: Transfer, changes: FileChange[]): Observation | null {
    if (!isPlain(transfer)) return null;
    const destination = () => this.of(transfer.to);
    const arrival = () => destination().changes.find((change) => change.call === transfer.call);
    const clue = offering(() => destination().knownAfter(arrival()));
    const own = changes.find((change) => change.call === transfer.call);
    own?.before.push(clue);
    if (own && transfer.isMove) own.wasExecutableOnArrival = () => destination().isExecutableAfter(arrival());
    return own ? null : { ...observation(transfer.call.end, clue), call: transfer.call };
  }

  private changeByRestore(restore: Restore, path: string): FileChange | null {
    const content = restore.sets(path);
    const { start, end, isSure } = restore;
    const wasLeftAlone = !isSure && lastWrite(this.records.sources.disk, path, start, end) === 'earlier';
    if (content === null || wasLeftAlone) return null;
    const after = content === 'unknown' ? [] : [content];
    return {
      type: 'change',
      start,
      at: end,
      call: null,
      isUndone: this.choice.includesRestore(restore),
      sureness: isSure ? 'named' : 'maybe',
      before: [],
      after: after.map((each) =>
        isSure ? exactly(each, 'backup') : offering(() => [version(each, 'backup', 'unseen-edit')]),
      ),
      keepsMode: true,
      manner: 'restore',
    };
  }

  /** A command such as `echo x > file` works whether or not the file was there. */
  private addSignsOfNewFile(path: string, touches: Touch[], changes: FileChange[]): void {
    const index = touches.findIndex(({ sureness }) => sureness !== 'maybe');
    const [touch, change] = [touches[index], changes[index]];
    if (!touch || !change || touch.movesHead || touch.call.diffOf(path)) return;
    const { call, steps } = touch;
    const [first] = call.changesTo(path);
    const mayMake = first ? first.creates || first.kind !== 'edit' : steps.every(({ method }) => method !== call.tool);
    const isRemoval = steps[0]?.action === 'delete' || steps[0]?.action === 'mode';
    const wasRead = this.records.readersOf(path).some((reader) => reader.end < call.end && reader.outcome === 'ok');
    if (!mayMake || isRemoval || wasRead || this.records.sources.gitOf(path)?.entryBefore(path, call)) return;

    const newness = this.newFiles.judge(path, call);
    change.before.push(newness === 'was-there' ? EXISTS : offering(() => [version(ABSENT, 'new-file', newness)]));
  }

  private doubtBetween(path: string, earlier: FileEvent, later: FileEvent): Doubt | null {
    const { records } = this;
    if (later.at === END_OF_TIME) {
      const timing = lastWrite(records.sources.disk, path, earlier.at, earlier.at);
      // A restore is dated by the next prompt, before which the user may have edited the file.
      const isRestore = isChange(earlier) && earlier.manner === 'restore';
      return (timing === 'earlier' || timing === 'during') && !isRestore ? null : 'written-since';
    }
    const scripts = records.unnamedBetween(earlier.at, later.at);
    if (scripts.some(({ call }) => call !== later.call && call !== earlier.call)) return 'unseen-script';
    return records.hasPromptBetween(earlier.at, later.at) ? 'unseen-edit' : null;
  }
}

/** The command neither changes the source beforehand nor the destination afterwards. */
function isPlain({ call, change, from, to }: Transfer): boolean {
  const [firstOnSource] = call.changesTo(from);
  const isSourceUntouched = !firstOnSource || call.positionOf(firstOnSource) > call.positionOf(change);
  return (
    isSourceUntouched && !change.links && call.changesTo(to).findLast(({ action }) => action !== 'mode') === change
  );
}
