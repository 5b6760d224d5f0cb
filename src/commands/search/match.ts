import type { ArchivedSession } from '../../archive/lookup.js';
import { compareText } from '../../collections.js';
import type { Passage } from '../../sources/transcripts/prose.js';

/** A record that holds all of the terms. */
export interface Match {
  session: ArchivedSession;
  ts: string;
  /** A `message` was typed while Claude worked. The kinds of passage are found only in transcripts. */
  kind: 'prompt' | 'message' | 'call' | Passage['kind'];
  tool: string | null;
  call_id: string | null;
  prompt_id: string | null;
  /** Whole and not yet masked, until it is cut to an excerpt. */
  text: string;
  source_file: string | null;
  source_line: number | null;
}

const newestFirst = (a: Match, b: Match) => compareText(b.ts, a.ts) || (b.source_line ?? 0) - (a.source_line ?? 0);

/** Keeps the newest of the matches that it is given, so that a search can stop once the rest is too old to count. */
export class Newest {
  private readonly kept: Match[] = [];

  constructor(private readonly most: number) {}

  /** Newest first. */
  get matches(): Match[] {
    return this.kept.toSorted(newestFirst);
  }

  add(matches: Match[]): void {
    for (const match of matches) this.kept.push(match);
    if (this.kept.length >= this.most) this.kept.sort(newestFirst).splice(this.most);
  }

  hasRoomAt(ts: string): boolean {
    const oldest = this.kept[this.most - 1];
    return oldest === undefined || ts >= oldest.ts;
  }
}
