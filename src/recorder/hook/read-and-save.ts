// Reads what a call will do, and saves what the snapshots would miss.
import { homedir } from 'node:os';
import { folderPath } from '../../model/paths.js';
import { readingOf } from '../before-call/announce.js';
import { askingOutput } from '../before-call/objection.js';
import { type CallToRead, effectsOf } from '../before-call/read.js';
import { type Saver, saveBefore } from '../before-call/save.js';
import { targetsOf, worktreeTarget } from '../before-call/targets.js';
import { record } from './record.js';
import type { HookSession } from './session.js';

/** Returns the reading for the journal, and what to print. */
export function readAndSave(session: HookSession, call: CallToRead, agent: string | undefined) {
  const { id, places, configFolder } = session;
  const { input, folder, project } = call;
  const effects = effectsOf(call);
  const mayWrite = effects.changes.length + effects.assumptions.length > 0;
  const named = mayWrite ? targetsOf(effects, [project, folderPath(homedir())]) : [];

  // A subagent's worktree is its own affair.
  const targets = [...(mayWrite && !agent ? worktreeTarget(project, folder) : []), ...named];
  const isJob = input.run_in_background === true || effects.leavesRunning;
  // Finding the project in the store loads `node:crypto`, which a command that only reads should not wait for.
  const saver = (): Saver => ({
    sessionId: id,
    project: places.project(project),
    landmarks: { root: project, data: places.data, configFolder },
    takeSnapshot: (saving) => record(session, { trigger: 'before-call' }, saving),
  });
  const saved = mayWrite ? saveBefore({ effects, targets, isJob }, saver()) : null;
  const reading = { ...readingOf(effects, named, folder), savedCommits: saved?.savedCommits };
  return { reading, output: askingOutput(saved?.objection ?? null) };
}
