// What one run of the hook leaves to the next in the same session. Losing it loses no snapshot.
import type { Prompted } from '../../model/prompted.js';
import type { RecorderPlaces } from '../../sources/recorder/places.js';
import { readJson, replaceFile } from './files.js';
import { rootToRecord } from './root.js';

export interface LivePrompt extends Prompted {
  /** The record that it follows. Null at the start of the conversation. */
  parent: string | null;
  /** Its number in the conversation, where Claude Code gives one. */
  position?: number;
  isAnswered: boolean;
  /** It is a `!` command. */
  isTyped?: boolean;
}

/** The last rewind, and who has yet to hear of it. */
export interface Warning {
  rewindId: string;
  /** The files that the user has been shown. Null until the first chance to show something. */
  shown: string[] | null;
  /** The files that the model has been told of. */
  told: string[];
  isDueOnScreen: boolean;
  isDueToModel: boolean;
}

export interface HookState {
  /** Fixed at the first event, since the session may move. */
  root: string;
  isFork: boolean;
  transcript: string | null;
  /** How much of the transcript has been read. */
  offset: number;
  /** The prompts that the conversation holds now, in order. */
  prompts: LivePrompt[];
  /** Our mod is running, so it sees every menu. */
  hasMod: boolean;
  /** The user has a hook of their own that runs when Claude stops, and that may write files. */
  hasStopHook?: boolean;
  /** The project cannot be recorded, and the journal already says why. */
  isRefused: boolean;
  warning: Warning | null;
}

/** `folder` is where Claude Code was started. */
export function readState(places: RecorderPlaces, sessionId: string, folder: string): HookState {
  const saved = readJson<HookState>(places.hookState(sessionId));
  const root = saved?.root ?? rootToRecord(folder, places.data);
  const start = { root, isFork: false, transcript: null, offset: 0, prompts: [], hasMod: false, isRefused: false };
  return { ...start, warning: null, ...saved };
}

export function writeState(places: RecorderPlaces, sessionId: string, state: HookState): void {
  replaceFile(places.hookState(sessionId), JSON.stringify(state));
}
