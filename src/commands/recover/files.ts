// Which files an incident changed, and the steps that take each back: from the recorder if it saw them, else worked out.
import { contentOf } from '../../analysis/recover/disk.js';
import { type Observation, observation } from '../../analysis/recover/events.js';
import type { IncidentRecords } from '../../analysis/recover/incident-records.js';
import {
  isExecutable,
  type RecordedChange,
  recordedContent,
  recordedReversals,
} from '../../analysis/recover/recorded.js';
import { Timelines } from '../../analysis/recover/timelines.js';
import type { Touch } from '../../analysis/recover/touches.js';
import { type Reversal, reversalsOf } from '../../analysis/recover/undo.js';
import { version } from '../../analysis/recover/version.js';
import { matters } from '../../analysis/rewind/history.js';
import type { Archive } from '../../archive/queries.js';
import { type RecordedFiles, recordedFiles } from '../../archive/recorded.js';
import { placesOf } from '../../cli/places.js';
import { groupBy } from '../../collections.js';
import { isWithin } from '../../model/paths.js';
import { gather } from './gather.js';
import type { Incident } from './incident.js';

/** The restore of a rewind is seen a moment after the time that the rewind has. */
const RESTORE_SLACK_MS = 1000;

export class IncidentFiles {
  readonly timelines: Timelines;
  private readonly moment: Observation;
  readonly chosenIds: Set<string>;
  private readonly endOfWork: string;

  constructor(
    readonly incident: Incident,
    readonly records: IncidentRecords,
    readonly recorded: RecordedFiles | null,
  ) {
    this.moment = observation(incident.since);
    this.timelines = new Timelines(records, incident, incident.isToMoment ? this.moment : undefined);
    const chosen = records.sources.calls.filter(incident.includes);
    this.chosenIds = new Set(chosen.map(({ id }) => id));
    // A call's own snapshot is taken before its result is written, and may be the last one.
    const last = chosen.findLast(({ steps }) => steps.length > 0);
    const isSeen = last && recorded && recorded.changesBy(last.id).length > 0;
    this.endOfWork = (isSeen ? last.start : last?.end) ?? incident.since;
  }

  static async of(archive: Archive, incident: Incident): Promise<IncidentFiles> {
    const records = await gather(archive.db, incident);
    return new IncidentFiles(incident, records, recordedFiles(archive.db, placesOf({}).data, incident.sessionId));
  }

  /** Each file that the chosen calls may have changed, with their parts in that. */
  touched(): Map<string, Touch[]> {
    const { records, incident, timelines } = this;
    const { project } = records.sources;
    // The old names of the files in a folder that was moved may be known only from the new ones.
    const movedAway = [...records.knownPaths].flatMap((path) => timelines.transfers.into(path).map(({ from }) => from));
    const asked = incident.within ? [incident.within] : [];
    const paths = new Set([...records.knownPaths, ...movedAway, ...(this.recorded?.paths ?? []), ...asked]);
    const folders = new Set([...paths].map((path) => path.slice(0, path.lastIndexOf('/'))));
    const isAskedFor = Boolean(incident.callIds || incident.within);
    const touched = new Map<string, Touch[]>();
    for (const path of paths) {
      const isFolder = folders.has(path) && records.sources.disk?.at(path).kind !== 'file' && !this.wasFile(path);
      if (isFolder || (incident.within && !isWithin(incident.within, path))) continue;
      const touches = timelines.touchFinder
        .touchesOf(path)
        .filter(({ call }) => incident.includes(call))
        .filter(({ steps }) => steps.length === 0 || steps.some(matters) || (isAskedFor && isWithin(project, path)));
      const seen = this.recorded?.changesTo(path).filter((change) => this.isUndone(change)) ?? [];
      const isSeen = seen.some((change) => isAskedFor || matters(change));
      if (touches.length > 0 || isSeen || (incident.isToMoment && incident.within === path)) touched.set(path, touches);
    }
    for (const [git, ofGit] of groupBy(touched.keys(), records.sources.gitOf)) git?.prepare(ofGit);
    return touched;
  }

  /** Whether the path was a file in the incident, whatever stands there now. */
  wasFile(path: string): boolean {
    const calls = this.records.stepsNaming(path).flatMap(({ call }) => (this.incident.includes(call) ? call : []));
    const entry = this.records.sources.gitOf(path)?.entryAt(path, this.incident.since);
    return (entry != null && entry.kind !== 'other') || calls.some((call) => this.records.wasFileBefore(path, call));
  }

  reversalsOf(path: string): Reversal[] {
    if (this.incident.isToMoment) return [this.toMoment(path)];
    const changes = this.recordedChanges(path);
    const exact = changes && recordedReversals(changes, (change) => this.isUndone(change));
    return exact ?? reversalsOf(this.timelines.of(path));
  }

  /** From the file as it is now, or as it was last seen, straight to what it held at the incident's start. */
  private toMoment(path: string): Reversal {
    const { since } = this.incident;
    const timeline = this.timelines.of(path);
    const entry = this.records.sources.disk?.at(path);
    const now = entry && contentOf(entry);
    const rest = { after: now ? version(now, 'disk') : timeline.latest(), changes: [] };
    const executable = entry?.kind === 'file' ? entry.executable : null;

    const changes = this.recordedChanges(path, since) ?? [];
    const last = changes.findLast(({ at }) => at <= since);
    // Null if the recorder saw no file there; undefined if it does not know.
    const file = last ? last.after : changes[0]?.before;
    const content = file === undefined ? null : recordedContent(file);
    if (content)
      return {
        ...rest,
        before: version(content, 'recorder'),
        modes: { before: isExecutable(file ?? null), after: executable },
      };

    const keepsMode = timeline.changes.every((change) => change.at <= since || change.keepsMode);
    const modes =
      keepsMode && now?.exists !== false
        ? undefined
        : { before: timeline.wasExecutableBefore(this.moment), after: executable };
    return { ...rest, before: timeline.before(this.moment), modes };
  }

  /** Null unless the recorder saw all that happened to the file during the incident. */
  recordedChanges(path: string, until = this.endOfWork): RecordedChange[] | null {
    return this.recorded?.sawAll(path, this.incident.since, until) ? this.recorded.changesTo(path) : null;
  }

  private isUndone({ by, callId, at }: RecordedChange): boolean {
    const { since, until, callIds, isToMoment } = this.incident;
    if (isToMoment) return at > since;
    if (by === 'outside') return false;
    if (callId !== null && this.chosenIds.has(callId)) return true;
    const slack = by === 'rewind' && this.incident.rewind ? RESTORE_SLACK_MS : 0;
    return !callIds && at > since && Date.parse(at) <= Date.parse(until) + slack;
  }
}
