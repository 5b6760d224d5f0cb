// Whether the recorder is really working, what it holds and what it left out. It needs no database.

import { join } from 'node:path';
import { attempt } from '../attempt.js';
import { compareText } from '../collections.js';
import { DAY_MS } from '../model/time/bounds.js';
import { plural } from '../output/words.js';
import { isKept, type JournalEntry, type SkipReason } from '../sources/recorder/entries.js';
import { readJournal } from '../sources/recorder/journal-file.js';
import { childOf, FIELD, linksIn, readManifest, versionOf } from '../sources/recorder/manifest.js';
import type { ProjectPlaces, RecorderPlaces } from '../sources/recorder/places.js';
import { readIngestNote } from './background-ingest.js';
import { type CleanUpFailure, describeFailure, lastFailures, readReport } from './clean-up/report.js';
import { projectsIn } from './clean-up/survey.js';
import { healthOf } from './health.js';
import { readInstallation } from './installation.js';
import { bytesIn, modifiedAt, namesIn, readJson } from './store/files.js';
import { CONTENT_DAYS, LARGE_PROJECT_FILES, MAX_FILE_BYTES, MAX_STORE_BYTES } from './store/limits.js';
import { readSummary, sessionsOf } from './store/sessions.js';
import { linksLeadingOut } from './store/skip.js';
import type { HookState } from './store/state.js';

export type RecorderStatus = ReturnType<typeof recorderStatus>;

/** `waiting`: Claude Code has not run since the install. `silent`: it has, and the hook did not fire. */
type State = 'not-installed' | 'broken' | 'waiting' | 'silent' | 'recording';

/** A transcript grows during a long reply, with no event for the hook. */
const LONGEST_REPLY_MS = 30 * 60 * 1000;
const GAP_DAYS = 7;

export function recorderStatus(places: RecorderPlaces, configFolder: string) {
  const journals = namesIn(places.journals)
    .map((name) => ({ sessionId: name.replace(/\.jsonl$/, ''), writtenAt: modifiedAt(join(places.journals, name)) }))
    .sort((a, b) => b.writtenAt - a.writtenAt);
  const [newest] = journals;
  const recent = journals.filter((each) => each === newest || Date.now() - each.writtenAt < GAP_DAYS * DAY_MS);
  // What cannot be read is left out here. The clean-up meets it too, and names it.
  const entries = recent
    .flatMap(({ sessionId }) => attempt(() => readJournal(places, sessionId)) ?? [])
    .filter(({ kind }) => kind !== 'call')
    .sort((a, b) => compareText(a.timestamp, b.timestamp));
  const projects = projectsIn(places).flatMap((project) => attempt(() => describeProject(project)) ?? []);
  const { state, problems } = health(places, configFolder, newest?.writtenAt ?? 0, entries.at(-1));
  const failures = lastFailures(places);
  const summary = summaryOf(state, projects.length, projects.flatMap(({ skipped }) => skipped).length);
  return {
    state,
    summary: failures.length > 0 ? `${summary} Its last clean-up failed.` : summary,
    problems: [...problems, ...describeFailures(failures)],
    last_snapshot_at: entries.findLast(({ kind }) => kind === 'snapshot')?.timestamp ?? null,
    archive_updated_at: readIngestNote(places).succeededAt ?? null,
    warns_at_once: newest ? readJson<HookState>(places.hookState(newest.sessionId))?.hasMod === true : null,
    folder: places.store,
    store_bytes: bytesIn(places.store),
    limits: { file_bytes: MAX_FILE_BYTES, store_bytes: MAX_STORE_BYTES, days: CONTENT_DAYS },
    rows: projects.sort((a, b) => compareText(b.last_snapshot_at, a.last_snapshot_at)),
    gaps: gapsOf(entries),
    clean_up_failures: failures,
    dropped: readReport(places).dropped,
  };
}

const describeFailures = (failures: CleanUpFailure[]): string[] =>
  failures.map(
    (failure) =>
      `${describeFailure(failure)} What it had not removed is kept. \`ccsleuth recorder prune\` tries again.`,
  );

function summaryOf(state: State, projects: number, skipped: number): string {
  const leftOut = skipped > 0 ? ` It skips ${plural(skipped, 'path')}, which \`ccsleuth recorder status\` lists.` : '';
  return {
    'not-installed': 'The recorder is not installed.',
    broken: 'The recorder is installed, but is not recording.',
    waiting: 'The recorder is installed, and starts with the next Claude Code session.',
    silent: 'The recorder is installed, but Claude Code has run without it.',
    recording: `The recorder is working, and holds snapshots of ${plural(projects, 'project')}.${leftOut}`,
  }[state];
}

function health(places: RecorderPlaces, configFolder: string, firedAt: number, last: JournalEntry | undefined) {
  const found = (state: State, ...problems: string[]) => ({ state, problems });
  const { state, problems } = healthOf(places, configFolder);
  if (state !== 'installed') return found(state, ...problems);
  if (last?.kind === 'gap') problems.push(`The last snapshot of ${last.project} failed: ${last.reason}.`);
  const installedAt = Date.parse(readInstallation(places)?.installedAt ?? '') || 0;
  const expectedAfter = firedAt > installedAt ? firedAt + LONGEST_REPLY_MS : installedAt;
  if (lastTranscriptAt(configFolder) > expectedAfter) {
    const advice =
      'No hook fired in the latest session. Restart Claude Code if it was open during the install. ' +
      'Otherwise look at /plugin there: project or managed settings can switch plugins and hooks off, ' +
      'and very old versions do not load the plugin.';
    return found('silent', advice, ...problems);
  }
  return found(firedAt > installedAt ? 'recording' : 'waiting', ...problems);
}

function lastTranscriptAt(configFolder: string): number {
  const projects = join(configFolder, 'projects');
  let last = 0;
  for (const project of namesIn(projects)) {
    for (const name of namesIn(join(projects, project))) {
      if (name.endsWith('.jsonl')) last = Math.max(last, modifiedAt(join(projects, project, name)));
    }
  }
  return last;
}

/** Goes by the project's latest session. */
function describeProject(project: ProjectPlaces) {
  const sessions = sessionsOf(project);
  const latest = sessions[0]?.sessionId ?? '';
  const summary = readSummary(project, latest);
  const manifest = readManifest(project.manifest(latest));
  if (!summary || !manifest) return null;
  const unkept = manifest.folders.flatMap(({ path, files }) =>
    files
      .filter((row) => !isKept(versionOf(row)))
      .map((row) => {
        const reason: SkipReason = row[FIELD.size] > MAX_FILE_BYTES ? 'large-file' : 'unreadable';
        return { path: childOf(path, row[FIELD.name]), reason };
      }),
  );
  return {
    project: summary.project,
    sessions: sessions.length,
    files: summary.files,
    bytes: bytesIn(project.folder),
    last_snapshot_at: summary.startedAt,
    once_a_turn: summary.files > LARGE_PROJECT_FILES,
    skipped: [
      ...manifest.skippedFolders.map(([path, reason]) => ({ path, reason })),
      ...unkept,
      ...linksLeadingOut(summary.project, linksIn(manifest.folders)),
    ],
  };
}

/** One row for each project and reason. */
function gapsOf(entries: JournalEntry[]) {
  const rows = new Map<string, { project: string; reason: string; times: number; last_at: string }>();
  for (const entry of entries) {
    if (entry.kind !== 'gap') continue;
    const { project, reason, timestamp } = entry;
    const key = JSON.stringify([project, reason]);
    rows.set(key, { project, reason, times: (rows.get(key)?.times ?? 0) + 1, last_at: timestamp });
  }
  return [...rows.values()].sort((a, b) => compareText(b.last_at, a.last_at));
}
