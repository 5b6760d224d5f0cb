// One event of one session: take the snapshot, notice a rewind, and say what is due.
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { folderPath } from '../../model/paths.js';
import type { Occasion } from '../../sources/recorder/entries.js';
import { isSessionId, type RecorderPlaces } from '../../sources/recorder/places.js';
import { type Json, text } from '../../sources/records/fields.js';
import { readState, writeState } from '../store/state.js';
import { occasionOf } from './event.js';
import { record } from './record.js';
import type { HookSession } from './session.js';
import { followTranscript } from './transcript.js';

const rewinds = () => import('./rewinds.js');

const MOD_WAITS_FOR = ['ModWillRewind', 'ModRewound', 'ModDialogClosed', 'ModAnswered'];

/** Returns what to print, which is nearly always nothing. */
export async function handleEvent(places: RecorderPlaces, payload: Json): Promise<string> {
  const id = text(payload.session_id);
  // The payload's `cwd` follows `cd`, so it is the last resort.
  const root = process.env.CLAUDE_PROJECT_DIR || text(payload.cwd);
  if (!id || !isSessionId(id) || !root) return '';
  const configFolder = resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'));
  const state = readState(places, id, folderPath(root));
  const session: HookSession = { id, places, configFolder, state };
  const event = String(payload.hook_event_name);
  if (event === 'PreToolUse') return (await import('./before-call.js')).beforeCall(session, payload);
  const occasion = occasionOf(payload, state.root);

  // Subagents' hooks run at the same time as the main conversation's, so they leave its state alone.
  if (payload.agent_id) {
    if (occasion?.trigger === 'call') record(session, occasion);
    return '';
  }
  const stateBefore = JSON.stringify(state);
  state.transcript = text(payload.transcript_path) ?? state.transcript;
  if (event.startsWith('Mod')) state.hasMod = true;
  if (event === 'SessionStart' && payload.source !== 'compact') {
    Object.assign(state, { hasMod: false, isRefused: false, isFork: payload.source === 'fork' });
    // The detached snapshot may have something to add to the state, so it must find it written.
    writeState(places, id, state);
    record(session, { trigger: 'start' });
    return '';
  }
  const lastRewind = state.warning?.rewindId;
  if (occasion) await watch(session, occasion, payload);
  const noticed = state.warning && state.warning.rewindId !== lastRewind ? state.warning.rewindId : null;
  const output = MOD_WAITS_FOR.includes(event)
    ? JSON.stringify(await (await import('./mod-events.js')).replyToMod(session, payload, noticed))
    : await outputFor(session, event);
  if (JSON.stringify(state) !== stateBefore) writeState(places, id, state);
  return output;
}

async function watch(session: HookSession, occasion: Occasion, payload: Json): Promise<void> {
  const { state } = session;
  const fork = followTranscript(state);
  const isForkUnwritten = state.isFork && state.offset === 0 && !state.warning;
  if (isForkUnwritten && occasion.trigger === 'dialog') (await rewinds()).inheritPrompts(session);
  const prompt = state.prompts.at(-1);
  const typedAt = occasion.trigger === 'turn-end' && prompt?.isTyped ? prompt.ts : undefined;
  const snapshot = record(session, { ...occasion, typedAt });
  if (fork) (await rewinds()).noteFork(session, fork);
  if (!snapshot) return;
  if (payload.hook_event_name === 'ModRewound')
    (await rewinds()).noteModRewind(session, snapshot, text(payload.target));
  else if (['prompt', 'notification', 'rewind', 'end'].includes(occasion.trigger))
    (await rewinds()).noteCodeRestore(session, snapshot);
  // A background task of the undone prompts may have written since.
  if (occasion.finishedCall && state.warning) Object.assign(state.warning, { isDueOnScreen: true, isDueToModel: true });
}

async function outputFor(session: HookSession, event: string): Promise<string> {
  if (!session.state.warning) return '';
  const { dueMessages } = await import('./warning.js');
  const { screen, model } = dueMessages(session, {
    // What a tool's hook says is folded away with the call, or scrolls off, so that waits until Claude stops.
    screen: event === 'UserPromptSubmit' || event === 'Stop',
    model: event === 'UserPromptSubmit' || event === 'PostToolUse',
  });
  if (!screen && !model) return '';
  return JSON.stringify({
    systemMessage: screen && `ccsleuth: ${screen}`,
    hookSpecificOutput: model && { hookEventName: event, additionalContext: model },
  });
}
