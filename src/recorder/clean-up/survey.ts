// Which projects and sessions the store knows of. It needs no database, which lacks a session that had no prompt.
import { basename, join } from 'node:path';
import { attempt } from '../../attempt.js';
import { groupBy } from '../../collections.js';
import { readJournal } from '../../sources/recorder/journal-file.js';
import { isSessionId, ProjectPlaces, type RecorderPlaces } from '../../sources/recorder/places.js';
import { modifiedAt, namesIn, readJson } from '../store/files.js';
import { readSummary, sessionIdsIn } from '../store/sessions.js';
import type { HookState } from '../store/state.js';

export interface RecordedSession {
  sessionId: string;
  root: string;
  startedAt: number;
  endedAt: number;
  /** Claude Code was opened there, and nothing was asked of it. */
  isEmpty: boolean;
}

const WITHOUT_PROMPT = ['start', 'dialog', 'rewind', 'end'];

/** Anything else in the folder, such as a `.DS_Store`, is not ours. */
export const projectsIn = (places: RecorderPlaces): ProjectPlaces[] =>
  namesIn(places.projects)
    .filter((name) => /^[0-9a-f]{16}$/.test(name))
    .map((name) => new ProjectPlaces(join(places.projects, name)));

/** Each of a session's files names its project, and any of them may be missing or damaged. */
export function recordedSessions(places: RecorderPlaces): RecordedSession[] {
  const idsIn = (folder: string, ending: string) =>
    namesIn(folder)
      .map((name) => basename(name, ending))
      .filter(isSessionId);
  const fromJournals = idsIn(places.journals, '.jsonl').flatMap((sessionId) => sessionsInJournal(places, sessionId));
  const fromSummaries = projectsIn(places).flatMap((project) =>
    (attempt(() => sessionIdsIn(project)) ?? []).flatMap((sessionId) =>
      sessionIn(project.summary(sessionId), sessionId, readSummary(project, sessionId)?.project),
    ),
  );
  const fromStates = idsIn(places.hookStates, '.json').flatMap((sessionId) =>
    sessionIn(places.hookState(sessionId), sessionId, readJson<HookState>(places.hookState(sessionId))?.root),
  );
  const mentions = groupBy([...fromJournals, ...fromSummaries, ...fromStates], (each) => each.sessionId + each.root);
  return [...mentions.values()].flatMap((same) => same.slice(0, 1));
}

function sessionsInJournal(places: RecorderPlaces, sessionId: string): RecordedSession[] {
  const entries = attempt(() => readJournal(places, sessionId)) ?? [];
  const located = entries.filter((entry) => entry.kind !== 'rewind').filter(({ project }) => project);
  return [...groupBy(located, ({ project }) => project)].map(([root, own]) => ({
    sessionId,
    root,
    startedAt: Date.parse(own[0]?.timestamp as string),
    endedAt: Date.parse(own.at(-1)?.timestamp as string),
    isEmpty: own.every(
      (entry) => entry.kind === 'gap' || (entry.kind === 'snapshot' && WITHOUT_PROMPT.includes(entry.trigger)),
    ),
  }));
}

function sessionIn(file: string, sessionId: string, root: string | undefined): RecordedSession[] {
  if (typeof root !== 'string') return [];
  return [{ sessionId, root, startedAt: modifiedAt(file), endedAt: modifiedAt(file), isEmpty: false }];
}

export interface StoredProject {
  project: ProjectPlaces;
  sessions: RecordedSession[];
}

export function storedProjects(places: RecorderPlaces, sessions: RecordedSession[]): StoredProject[] {
  const byFolder = groupBy(sessions, ({ root }) => places.project(root).folder);
  return projectsIn(places).map(({ folder }) => {
    const own = byFolder.get(folder) ?? [];
    return { project: new ProjectPlaces(folder, own[0]?.root), sessions: own };
  });
}
