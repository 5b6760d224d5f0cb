// The traces that hooks leave. One that succeeds silently often leaves none.
import { stripVTControlCharacters } from 'node:util';
import { contentTexts, type Json, object, objects, text, texts } from '../records/fields.js';
import type { Happening } from './events.js';

const NOTE_LENGTH = 300;

const ATTACHMENT_STATUS = new Map([
  ['hook_success', 'ok'],
  ['hook_system_message', 'ok'],
  ['hook_additional_context', 'ok'],
  ['async_hook_response', 'ok'],
  ['hook_non_blocking_error', 'failed'],
  ['hook_error_during_execution', 'failed'],
  ['hook_blocking_error', 'blocked'],
  ['hook_stopped_continuation', 'blocked'],
  ['hook_cancelled', 'cancelled'],
]);

/** How 1.0.x shows a hook's end, once its colours are gone. */
const NOTICE = /^(\w+(?::\S+)?) \[(.*?)\] (completed successfully|failed|cancelled)/s;
const NOTICE_STATUS = new Map([
  ['completed successfully', 'ok'],
  ['failed', 'failed'],
  ['cancelled', 'cancelled'],
]);

function hook(name: string | null, command: string | null, status: string, id: unknown): Happening {
  // Hooks of other events get a made-up id in the same field.
  const isForTool = /^(?:P(?:re|ost)ToolUse|Permission)/.test(name ?? '');
  return { kind: 'hook', name, detail: command, status, callId: isForTool ? text(id) : null };
}

export function hooksInAttachment(attachment: Json): Happening[] {
  const status = ATTACHMENT_STATUS.get(text(attachment.type) ?? '');
  if (!status) return [];
  const command = text(attachment.command) ?? text(object(attachment.blockingError).command);
  const ran = hook(text(attachment.hookName), command, status, attachment.toolUseID);
  if (attachment.type !== 'hook_additional_context' || !ran.callId) return [ran];
  const note = [...texts(attachment.content), ...contentTexts(attachment.content)].join('\n').slice(0, NOTE_LENGTH);
  return [ran, { kind: 'hook-note', name: ran.name, detail: note, callId: ran.callId }];
}

export function hookInProgress(record: Json): Happening | null {
  if (record.type !== 'progress') return null;
  const { type, hookName, command } = object(record.data);
  // A callback is a part of Claude Code itself.
  if (type !== 'hook_progress' || command === 'callback') return null;
  return hook(text(hookName), text(command), 'started', record.toolUseID);
}

export function hooksInSystemRecord(record: Json): Happening[] {
  if (record.subtype === 'stop_hook_summary') {
    // The errors do not say which of the hooks they came from.
    const hooks = objects(record.hookInfos);
    const errors = texts(record.hookErrors).length;
    const status = errors === 0 ? 'ok' : errors >= hooks.length ? 'failed' : 'started';
    const ran = hooks.map((info) => hook('Stop', text(info.command), status, null));
    return status === 'started' ? [...ran, hook('Stop', null, 'failed', null)] : ran;
  }
  if (object(record.promptHookNotice).kind === 'blocked') return [hook('UserPromptSubmit', null, 'blocked', null)];
  if (record.subtype != null) return [];
  const [, name, command, ending] = NOTICE.exec(stripVTControlCharacters(text(record.content) ?? '')) ?? [];
  const status = NOTICE_STATUS.get(ending ?? '');
  return status ? [hook(text(name), text(command), status, record.toolUseID)] : [];
}
