// Just before a tool runs: reads what it will do, and notes that in the journal.
import { folderPath, spellLike } from '../../model/paths.js';
import { type Json, object, text } from '../../sources/records/fields.js';
import { readingOf } from '../before-call/announce.js';
import { effectsOf } from '../before-call/read.js';
import { appendEntry, stampFor } from '../store/files.js';
import type { HookSession } from './session.js';

/** Returns what to print. */
export function beforeCall(session: HookSession, payload: Json): string {
  const { id, places, state } = session;
  const [call, tool] = [text(payload.tool_use_id), text(payload.tool_name)];
  if (!call || !tool || state.isRefused) return '';
  const project = state.root;
  const folder = spellLike(project, folderPath(text(payload.cwd) ?? project));
  const effects = effectsOf({ tool, input: object(payload.tool_input), folder, project });
  const agent = text(payload.agent_id) ?? undefined;
  appendEntry(places, {
    kind: 'call',
    ...stampFor(id),
    project,
    call,
    tool,
    agent,
    folder,
    ...readingOf(effects, folder),
  });
  return '';
}
