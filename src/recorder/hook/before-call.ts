// Just before a tool runs: notes in the journal what it will do, once what the snapshots would miss has been saved.
import { attempt } from '../../attempt.js';
import { folderPath, spellLike } from '../../model/paths.js';
import { type Json, object, text } from '../../sources/records/fields.js';
import { isPlainRead } from '../before-call/plain-read.js';
import { appendEntry, stampFor } from '../store/files.js';
import type { HookSession } from './session.js';

/** Returns what to print. */
export async function beforeCall(session: HookSession, payload: Json): Promise<string> {
  const { id, places, state } = session;
  const [call, tool, input] = [text(payload.tool_use_id), text(payload.tool_name), object(payload.tool_input)];
  if (!call || !tool) return '';
  const project = state.root;
  const folder = spellLike(project, folderPath(text(payload.cwd) ?? project));
  const agent = text(payload.agent_id) ?? undefined;
  const { reading, output } =
    tool === 'Bash' && isPlainRead(text(input.command) ?? '')
      ? { reading: { changes: [] }, output: '' }
      : (await import('./read-and-save.js')).readAndSave(session, { tool, input, folder, project }, agent);

  // The call counts from this line on, so it follows the snapshot. A full disk must not cost the question.
  const line = { project, call, tool, agent, folder, ...reading };
  if (!state.isRefused) attempt(() => appendEntry(places, { kind: 'call', ...stampFor(id), ...line }));
  return output;
}
