import type { Read } from '../../effects/effects.js';
import type { Evidence } from '../../model/change.js';
import type { CallOutcome } from '../../model/outcome.js';
import type { Gap } from '../rewind/coverage.js';
import type { Step } from '../rewind/history.js';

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
  outcome: CallOutcome;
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
