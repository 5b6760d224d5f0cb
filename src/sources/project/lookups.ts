// What the analysis asked about the project on this machine's disk. The first answer to a question is stored, so that a
// verdict stays the same after the project has changed or is gone.

import type { FactKind } from '../records/fact-kind.js';
import { Relocation } from './relocation.js';

export interface LookupFact {
  question: string;
  subject: string;
  /** As JSON. */
  answer: string;
  /** When the disk was read. */
  ts: string;
}

export const lookups: FactKind<LookupFact> = {
  table: 'fact_lookups',
  version: 1,
  columns: { question: 'key', subject: 'key', answer: 'preferred', ts: 'preferred' },
  preference: (row) => [`${row}.ts`],
  order: ['question', 'subject'],
};

/** `Answer` must survive JSON, and hold only what the analysis needs: it is kept for good. */
export interface Question<Answer> {
  /** Answers are stored under this name, so a question whose answers change in form needs a new one. */
  name: string;
  /** A null is then not stored, and the disk is asked again the next time. */
  isUsuallyNull?: true;
  /** Reads the disk. Null means that there is no such thing. */
  answer(subject: string): Answer | null;
}

/** The project, as far as it is known to one session. */
export interface Project {
  /** Null if there is no such thing, or if the project was never on this machine. */
  ask<Answer>(question: Question<Answer>, subject: string): Answer | null;
}

export class ProjectLookups implements Project {
  /** The answers that are not stored yet. */
  readonly added: LookupFact[] = [];
  private readonly answers = new Map<string, unknown>();

  /** `isOnDisk` says whether the project's folder is on this machine now. */
  constructor(
    stored: LookupFact[],
    private readonly isOnDisk: boolean,
    private readonly relocation = Relocation.NONE,
  ) {
    for (const { question, subject, answer } of stored) this.answers.set(`${question} ${subject}`, JSON.parse(answer));
  }

  ask<Answer>(question: Question<Answer>, subject: string): Answer | null {
    const key = `${question.name} ${subject}`;
    if (!this.answers.has(key) && this.isOnDisk) {
      const answer = this.relocation.answerOf(question.answer, subject);
      if (answer !== 'null' || !question.isUsuallyNull)
        this.added.push({ question: question.name, subject, answer, ts: new Date().toISOString() });
      this.answers.set(key, JSON.parse(answer));
    }
    return (this.answers.get(key) ?? null) as Answer | null;
  }
}
