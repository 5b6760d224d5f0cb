import type { Session } from '../../archive/lookup.js';
import type { Passage } from '../../sources/claude/prose.js';

/** A record that holds all of the terms. */
export interface Match {
  session: Session;
  ts: string;
  /** A `message` was typed in mid-turn. The kinds of passage are found only in transcripts. */
  kind: 'prompt' | 'message' | 'call' | Passage['kind'];
  tool: string | null;
  call_id: string | null;
  prompt_id: string | null;
  /** Whole and not yet masked. */
  text: string;
  source_file: string | null;
  source_line: number | null;
}
