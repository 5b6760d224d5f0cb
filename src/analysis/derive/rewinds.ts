// Finds a session's rewinds. They are judged later, when the other sessions' changes are stored too.
import { compareText } from '../../collections.js';
import { LinkKind, recordKey } from '../../sources/claude/links.js';
import { findCodeRestores } from '../rewind/code-only.js';
import { type Branch, type Fork, findForks } from '../rewind/forks.js';
import { type History, indexAt } from '../rewind/history.js';
import type { Conversation, Prompt } from './conversation.js';
import type { RewindRow } from './rows.js';
import { marksOf, type SessionFacts } from './session-facts.js';

export interface Rewinds {
  rewinds: RewindRow[];
  /** The prompts that a rewind took out of the conversation. */
  rewound: Set<Prompt>;
  /** Openings of the menu that no rewind accounts for. */
  hints: string[];
}

export function findRewinds(facts: SessionFacts, conversation: Conversation, history: History): Rewinds {
  const { prompts } = facts;
  const parents = new Map(prompts.map((prompt) => [prompt, conversation.ancestorOf(conversation.parentOf(prompt))]));
  const forks = findForks(branchesOf(facts, conversation, parents));
  const rewinds = new Map(forks.map((fork) => [fork.prompt.promptId, rowOf(fork)]));

  const menus = marksOf(facts, 'menu').sort();
  const byId = new Map(prompts.map((prompt) => [prompt.promptId, prompt]));
  const indexOf = (ts: string) => indexAt(prompts, (prompt) => prompt.ts, ts);
  for (const { snapshot, target, earliest } of findCodeRestores(history, prompts, menus)) {
    // Commands such as /exit take a snapshot and leave no prompt.
    const own = byId.get(snapshot.promptId);
    const next = own ?? prompts[indexOf(snapshot.ts)];
    const rewindId = next?.promptId ?? snapshot.promptId;
    if (rewinds.has(rewindId)) continue;
    rewinds.set(rewindId, {
      rewindId,
      ts: own?.ts ?? snapshot.ts,
      targetPromptId: target.promptId,
      targetTs: target.ts,
      earliestPromptId: earliest.promptId,
      earliestTs: earliest.ts,
      trace: 'backups',
      snapshotId: snapshot.promptId,
      clientVersion: (next ?? prompts.at(-1))?.version ?? null,
    });
  }

  const explained = new Set([...rewinds.values()].map((rewind) => indexOf(rewind.ts)));
  const targets = new Set(forks.map((fork) => fork.target.promptId));
  const rewound = new Set<Prompt>();
  for (const prompt of prompts) {
    const parent = parents.get(prompt);
    if (targets.has(prompt.promptId) || (parent && rewound.has(parent))) rewound.add(prompt);
  }
  return {
    rewinds: [...rewinds.values()].sort((a, b) => compareText(a.ts, b.ts)),
    rewound,
    hints: menus.filter((ts) => !explained.has(indexOf(ts))),
  };
}

const rowOf = ({ prompt, target }: Fork): RewindRow => ({
  rewindId: prompt.promptId,
  ts: prompt.ts,
  targetPromptId: target.promptId,
  targetTs: target.ts,
  earliestPromptId: target.promptId,
  earliestTs: target.ts,
  trace: 'fork',
  snapshotId: prompt.promptId,
  clientVersion: prompt.version,
});

function branchesOf(facts: SessionFacts, conversation: Conversation, parents: Map<Prompt, Prompt | null>): Branch[] {
  const marks = new Set(marksOf(facts, 'rewound-at').map(recordKey));
  const isMarked = (prompt: Prompt) =>
    marks.has(recordKey(prompt.promptId)) || marks.has(conversation.parentOf(prompt));
  const anchors = conversation.branchPoints(isMarked);
  if (new Set(anchors).size === anchors.length) return [];

  const lastAnswer = new Map<Prompt | null | undefined, number>();
  const answer = (prompt: Prompt | null | undefined, ms: number) =>
    lastAnswer.set(prompt, Math.max(ms, lastAnswer.get(prompt) ?? 0));
  for (const [record, { kind, ms }] of conversation.links) {
    if (kind === LinkKind.response) answer(conversation.ancestorOf(record), ms);
  }
  for (const prompt of facts.prompts.toReversed()) {
    if (prompt.kind === 'shell') answer(prompt, Date.parse(prompt.ts));
    answer(parents.get(prompt), Math.max(Date.parse(prompt.ts), lastAnswer.get(prompt) ?? 0));
  }

  return facts.prompts.map((prompt, index) => ({
    promptId: prompt.promptId,
    ts: prompt.ts,
    version: prompt.version,
    anchor: anchors[index] as number,
    marked: isMarked(prompt),
    answered: lastAnswer.has(prompt),
    activeUntil: new Date(lastAnswer.get(prompt) ?? 0).toISOString(),
  }));
}
