import type { Rewind } from '../rewinds/restore.js';
import type { Prompt } from '../session/conversation.js';

export interface FoundRewind extends Rewind {
  /** The time of the first prompt or snapshot after it. */
  ts: string;
  trace: 'fork' | 'backups' | 'recorder';
  clientVersion: string | null;
  /** It happened in the session that this one was forked from. */
  isInherited: boolean;
}

/** A sign of a rewind that proves none. */
export interface Hint {
  ts: string;
  /** `menu`: the menu was opened. `backups`: tracked files look restored, but their backups are gone. */
  sign: 'menu' | 'backups';
}

export interface Traces {
  rewinds: FoundRewind[];
  hints: Hint[];
  /** The prompts that a rewind took out of the conversation. */
  rewound: Set<Prompt>;
}
