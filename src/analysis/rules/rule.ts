import type { Read } from '../../effects/effects.js';
import type { Gap } from '../rewind/coverage.js';
import type { Evidence, Step } from '../rewind/history.js';

export type Outcome = 'ok' | 'failed' | 'not-run' | 'interrupted' | 'timed-out' | 'background' | 'no-result';

/** A call's change to one path. */
export interface FileChange
  extends Pick<Step, 'path' | 'target' | 'kind' | 'method' | 'action' | 'scope' | 'evidence'> {
  /** Null when in doubt. */
  restorable: boolean | null;
  gap: Gap;
}

/** A call, with all that is known of its effects. */
export interface AnalysedCall {
  tool: string;
  command: string | null;
  outcome: Outcome;
  changes: FileChange[];
  reads: Read[];
  readsStdin: boolean;
}

export interface Tag {
  variant: string;
  evidence: Evidence;
  path: string | null;
  detail: string | null;
}

export interface Rule {
  name: string;
  means: string;
  matters: string;
  remedy: string;
  variants: Record<string, string>;
  check(call: AnalysedCall): Tag[];
}
