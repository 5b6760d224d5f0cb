// Where each prompt's branch of the conversation starts, which is what a fork is told from.

import type { Branch } from '../rewinds/forks.js';
import type { Conversation, Prompt } from '../session/conversation.js';
import { marksOf, type SessionFacts } from '../session/facts.js';
import { LinkKind } from '../sources/claude/links.js';
import { recordKey } from '../sources/records/record-key.js';

/** How many records may lie between the start of a branch and its first prompt. It also ends a walk in a circle. */
const MAX_LEAD_IN = 200;
const ROOT = 0;

/** What starts a turn: a prompt, or a notification after a rewind that no prompt followed. */
interface Opening {
  id: string;
  ts: string;
  version: string | null;
}

/** The prompt that each prompt descends from. */
export type Parents = Map<Prompt, Prompt | null>;

/** One for each prompt, in order of time; none when no two start at the same point. */
export function branchesOf(facts: SessionFacts, conversation: Conversation, parents: Parents): Branch[] {
  const tree = new Tree(facts, conversation);
  const openings = facts.prompts.map(({ promptId, ts, version }): Opening => ({ id: promptId, ts, version }));
  const starts = openings.map((opening) => ({ opening, ...tree.startOf(opening) }));
  for (const opening of tree.unclaimedNotifications()) starts.push({ opening, ...tree.startOf(opening) });
  if (new Set(starts.map((start) => start.anchor)).size === starts.length) return [];

  const lastAnswers = lastAnswersOf(facts, conversation, parents);
  return starts
    .map(({ opening, anchor, isMarked, startedAt }) => ({
      promptId: opening.id,
      ts: opening.ts,
      startedAt,
      version: opening.version,
      anchor,
      isMarked,
      isAnswered: lastAnswers.has(opening.id),
      activeUntil: new Date(lastAnswers.get(opening.id) ?? 0).toISOString(),
    }))
    .sort((a, b) => Date.parse(a.ts) - Date.parse(b.ts));
}

/** For each prompt that was answered, when the last response or prompt that descends from it was made. */
function lastAnswersOf(facts: SessionFacts, conversation: Conversation, parents: Parents): Map<string, number> {
  const lastAnswers = new Map<string, number>();
  const answer = (prompt: Prompt | null | undefined, ms: number) => {
    if (prompt) lastAnswers.set(prompt.promptId, Math.max(ms, lastAnswers.get(prompt.promptId) ?? 0));
  };
  for (const [record, { kind, ms }] of conversation.links) {
    if (kind === LinkKind.response) answer(conversation.ancestorOf(record), ms);
  }
  for (const prompt of facts.prompts.toReversed()) {
    if (prompt.kind === 'shell') answer(prompt, Date.parse(prompt.ts));
    answer(parents.get(prompt), Math.max(Date.parse(prompt.ts), lastAnswers.get(prompt.promptId) ?? 0));
  }
  return lastAnswers;
}

class Tree {
  private readonly links: Conversation['links'];
  private readonly promptKeys: Set<number>;
  /** The uuids, by key, of the records that Claude Code marked as the start of a new branch or its parent. */
  private readonly marks: Map<number, string>;
  /** The points that prompts follow directly. */
  private readonly promptAnchors: Set<number>;
  /** The records that lead up to some prompt. */
  private readonly claimed = new Set<number>();

  constructor(
    private readonly facts: SessionFacts,
    conversation: Conversation,
  ) {
    this.links = conversation.links;
    this.promptKeys = new Set(facts.prompts.map((prompt) => recordKey(prompt.promptId)));
    this.marks = new Map(marksOf(facts, 'rewound-at').map((uuid) => [recordKey(uuid), uuid]));
    this.promptAnchors = new Set([...this.promptKeys].map((key) => this.anchorOf(this.parentOf(key))));
  }

  /** After a rewind, a notification, a line from a plugin or a compaction can come before the next prompt. */
  startOf(opening: Opening): Pick<Branch, 'anchor' | 'isMarked' | 'startedAt'> {
    const key = recordKey(opening.id);
    const parent = this.parentOf(key);
    let isMarked = this.marks.has(key) || this.marks.has(parent);
    let start = { anchor: this.anchorOf(parent), isMarked, startedAt: opening.ts };

    let record = parent;
    for (let steps = 0; steps < MAX_LEAD_IN && !this.promptKeys.has(record); steps++) {
      const link = this.links.get(record);
      // "Summarize from here" forks with a compaction too, so only a marked prompt looks past one.
      if (!link || (link.kind === LinkKind.compaction && !isMarked)) break;
      this.claimed.add(record);
      const isNotification = link.kind === LinkKind.notification;
      if (isNotification && this.marks.has(record)) isMarked = true;
      const above = this.anchorOf(link.parent);
      const canStartBranch = above === ROOT ? isMarked : isNotification || link.kind === LinkKind.compaction;
      if (canStartBranch && above !== start.anchor && this.promptAnchors.has(above)) {
        const startedAt = isNotification && link.ms > 0 ? new Date(link.ms).toISOString() : start.startedAt;
        start = { anchor: above, isMarked, startedAt };
      }
      record = link.parent;
    }
    return start;
  }

  /** Marked notifications that no prompt descends from. Ask after the starts of all prompts. */
  unclaimedNotifications(): Opening[] {
    const version = this.facts.prompts.at(-1)?.version ?? null;
    return [...this.marks].flatMap(([key, id]) => {
      const link = this.links.get(key);
      if (link?.kind !== LinkKind.notification || this.claimed.has(key)) return [];
      return { id, ts: new Date(link.ms).toISOString(), version };
    });
  }

  private parentOf(record: number): number {
    return this.links.get(record)?.parent ?? ROOT;
  }

  /** The nearest record, from this one up, that is part of the conversation. A missing or topmost one counts as such. */
  private anchorOf(start: number): number {
    const visited = new Set<number>();
    let record = start;
    while (!visited.has(record)) {
      visited.add(record);
      const link = this.links.get(record);
      if (link?.kind !== LinkKind.note && (link?.kind !== LinkKind.passing || link.parent === ROOT)) break;
      record = link.parent;
    }
    return record;
  }
}
