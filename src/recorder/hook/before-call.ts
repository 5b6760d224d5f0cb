// Just before a tool runs: reads what it will do, saves what the snapshots would miss, and notes it in the journal.
import { homedir } from 'node:os';
import { attempt } from '../../attempt.js';
import { folderPath, spellLike } from '../../model/paths.js';
import { type Json, object, text } from '../../sources/records/fields.js';
import { readingOf } from '../before-call/announce.js';
import { askingOutput } from '../before-call/objection.js';
import { effectsOf } from '../before-call/read.js';
import { type Saver, saveBefore } from '../before-call/save.js';
import { targetsOf, worktreeTarget } from '../before-call/targets.js';
import { appendEntry, stampFor } from '../store/files.js';
import { record } from './record.js';
import type { HookSession } from './session.js';

/** Returns what to print. */
export function beforeCall(session: HookSession, payload: Json): string {
  const { id, places, configFolder, state } = session;
  const [call, tool, input] = [text(payload.tool_use_id), text(payload.tool_name), object(payload.tool_input)];
  if (!call || !tool) return '';
  const project = state.root;
  const folder = spellLike(project, folderPath(text(payload.cwd) ?? project));
  const agent = text(payload.agent_id) ?? undefined;
  const effects = effectsOf({ tool, input, folder, project });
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
  const objection = mayWrite ? saveBefore({ effects, targets, isJob }, saver()) : null;

  // The call counts from this line on, so it follows the snapshot. A full disk must not cost the question.
  const line = { project, call, tool, agent, folder, ...readingOf(effects, named, folder) };
  if (!state.isRefused) attempt(() => appendEntry(places, { kind: 'call', ...stampFor(id), ...line }));
  return askingOutput(objection);
}
