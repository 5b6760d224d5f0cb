// Turns what Claude Code hands a hook, or what our mod does, into a reason to take a snapshot.
import { resolvePath } from '../../model/paths.js';
import { EDIT_TOOLS } from '../../sources/claude/tools.js';
import type { Occasion, RecordedCall } from '../../sources/recorder/entries.js';
import { integer, type Json, object, objects, text } from '../../sources/records/fields.js';

/** Between the end of a command and the start of this process. */
const START_UP_MS = 1000;

/** Null for an event that needs no snapshot. */
export function occasionOf(payload: Json, root: string): Occasion | null {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return payload.source === 'compact' ? null : { trigger: 'start' };
    case 'UserPromptSubmit':
      return promptOccasion(text(payload.prompt) ?? '');
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return { trigger: 'call', call: callOf(payload, root) };
    case 'Stop':
    case 'StopFailure':
      return { trigger: 'turn-end', running: runningTasks(payload), namesEveryCall: true };
    case 'Interrupt':
      return { trigger: 'turn-end', interrupted: true, namesEveryCall: true };
    case 'SessionEnd':
      return { trigger: 'end' };
    case 'ModDialogOpened':
    case 'ModWillRewind':
      return { trigger: 'dialog' };
    case 'ModDialogClosed':
    case 'ModRewound':
      return { trigger: 'rewind' };
    default:
      return null;
  }
}

function promptOccasion(prompt: string): Occasion {
  if (!prompt.startsWith('<task-notification>')) return { trigger: 'prompt' };
  const hasEnded = /<status>(?!running)/.test(prompt);
  return { trigger: 'notification', finishedCall: hasEnded ? /<tool-use-id>([\w-]+)</.exec(prompt)?.[1] : undefined };
}

function callOf(payload: Json, root: string): RecordedCall {
  const input = object(payload.tool_input);
  const isEdit = payload.hook_event_name === 'PostToolUse' && EDIT_TOOLS.has(payload.tool_name as string);
  const path = isEdit ? (text(input.file_path) ?? text(input.notebook_path)) : null;
  const duration = integer(payload.duration_ms);
  // Older versions of Claude Code do not say how long a call took, so it may have begun at any time.
  const startedAt = duration === undefined ? 0 : Math.max(0, performance.timeOrigin - Math.abs(duration) - START_UP_MS);
  return {
    id: text(payload.tool_use_id) ?? '',
    startedAt: new Date(startedAt).toISOString(),
    edited: path === null ? undefined : resolvePath(root, path),
    agent: text(payload.agent_id) ?? undefined,
    isUnannounced: text(payload.tool_name)?.startsWith('mcp__') || undefined,
    task: text(object(payload.tool_response).backgroundTaskId) ?? undefined,
  };
}

const runningTasks = ({ background_tasks: tasks }: Json) =>
  Array.isArray(tasks) ? objects(tasks).flatMap((task) => text(task.id) ?? []) : undefined;
