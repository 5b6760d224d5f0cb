import type {
  CallFact,
  ContextFact,
  MarkFact,
  MarkKind,
  PromptFact,
  ResponseFact,
  ResultFact,
} from '../../sources/claude/facts.js';
import type { StoredCheckpoints } from '../rewind/checkpoints.js';

/** A fact with the key of its row. */
export type Stored<Fact> = Fact & { id: number };

/** All the facts that one session holds, its copies of shared records included. */
export interface SessionFacts {
  key: number;
  sessionId: string;
  links: Buffer[];
  contexts: ContextFact[];
  marks: MarkFact[];
  /** In order of time. */
  prompts: Stored<PromptFact>[];
  responses: Stored<ResponseFact>[];
  calls: Stored<CallFact>[];
  results: ResultFact[];
  checkpoints: StoredCheckpoints;
}

/** In the order in which they were last said. */
export const marksOf = (facts: SessionFacts, kind: MarkKind): string[] =>
  facts.marks.filter((mark) => mark.kind === kind).map((mark) => mark.value);
