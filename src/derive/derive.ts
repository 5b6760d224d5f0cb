// Facts in, derived rows out. Pure, so the result does not depend on how or when the facts arrived.
import { costOf, type PriceList } from '../prices/index.js';
import { Checkpoints } from '../rewind/checkpoints.js';
import { isFirm, type Step } from '../rewind/history.js';
import { type Restorable, restorableSteps } from '../rewind/restorable.js';
import { RULES } from '../rules/index.js';
import type { AnalysedCall } from '../rules/rule.js';
import { EDIT_TOOLS } from '../transcript/facts.js';
import { type Replayed, replayCalls } from './calls.js';
import { Conversation } from './conversation.js';
import { Family } from './family.js';
import type { Held } from './held.js';
import { findRewinds } from './rewinds.js';
import { type CallRow, type Derived, nothingDerived } from './rows.js';
import { listedSteps } from './steps.js';
import { summarise, takesNoCheckpoints } from './summary.js';

/** `members` are the sessions that share records with one another: nearly always just one. */
export function deriveFamily(members: Held[], prices: PriceList): Derived[] {
  const family = new Family(members);
  return members.map((held) => deriveSession(held, family, prices));
}

function deriveSession(held: Held, family: Family, prices: PriceList): Derived {
  const rows = nothingDerived(held.key);
  const session = summarise(held, family);
  if (!session) return rows;
  rows.sessions.push(session);

  const conversation = new Conversation(held);
  const checkpoints = new Checkpoints(held.checkpoints, session.project);
  const calls = replayCalls(held, family, conversation, session.project);
  const steps = calls.flatMap((replayed) => replayed.steps);
  const { rewinds, rewound, hints } = findRewinds(held, conversation, { steps, checkpoints });
  rows.rewinds = rewinds.filter((rewind) => family.owns(held, rewind.rewindId));
  rows.hints = hints.map((ts) => ({ ts }));
  rows.prompts = held.prompts.map((prompt) => ({
    prompt: prompt.id,
    owned: Number(family.owns(held, prompt.promptId)),
    rewound: Number(rewound.has(prompt)),
  }));

  const responses = new Map<string | null, number>();
  for (const response of held.responses) {
    if (response.part === 0) responses.set(response.messageId, response.id);
    if (!family.owns(held, response.messageId)) continue;
    const prompt = conversation.promptOf(response);
    const fullest = family.fullestCopy(response);
    const isRewound = Number(prompt !== null && rewound.has(prompt));
    rows.turns.push({
      response: fullest.id,
      prompt: prompt?.id ?? null,
      rewound: isRewound,
      costUsd: costOf(prices, fullest),
    });
  }

  const prompts = new Map(calls.map(({ call, prompt }) => [call.id, prompt?.promptId ?? null]));
  const restorables = restorableSteps(steps, (step) => prompts.get(step.call) ?? null, checkpoints);
  if (checkpoints.isEmpty && takesNoCheckpoints(session)) {
    for (const restorable of restorables.values()) restorable.gap = 'checkpoints-off';
  }
  for (const replayed of calls) {
    const { callId, messageId } = replayed.call;
    addCall(rows, replayed, family.owns(held, callId), responses.get(messageId) ?? null, restorables);
  }
  return rows;
}

function addCall(
  rows: Derived,
  replayed: Replayed,
  owned: boolean,
  response: number | null,
  restorables: Map<Step, Restorable>,
): void {
  const { call, prompt, endedAt, cwd, activity, steps } = replayed;
  const { outcome, reads, readsStdin } = activity;
  // A borrowed call keeps its steps, since a fork can rewind past it, but is listed under its owner alone.
  const listed = new Set(owned ? listedSteps(steps) : []);
  for (const step of steps) {
    const { restorable } = restorables.get(step) as Restorable;
    const flags = { listed: Number(listed.has(step)), restorable: restorable === null ? null : Number(restorable) };
    rows.steps.push({ ...step, position: rows.steps.length, ...flags });
  }
  const row: CallRow = {
    call: call.id,
    owned: Number(owned),
    prompt: prompt?.id ?? null,
    response,
    endedAt,
    cwd,
    outcome,
    countsAs: null,
  };
  rows.calls.push(row);
  if (!owned) return;

  for (const { path, method, partial, from, to } of reads) {
    rows.reads.push({
      position: rows.reads.length,
      call: call.id,
      path,
      method,
      partial: Number(partial),
      fromLine: from,
      toLine: to,
    });
  }
  const changes = [...listed].map((step) => ({ ...step, ...(restorables.get(step) as Restorable) }));
  const analysed: AnalysedCall = { tool: call.tool, command: call.command, outcome, changes, reads, readsStdin };
  for (const rule of RULES) {
    for (const tag of rule.check(analysed))
      rows.findings.push({ ...tag, position: rows.findings.length, call: call.id, rule: rule.name });
  }
  row.countsAs = countsAs(analysed);
}

function countsAs({ tool, changes }: AnalysedCall): CallRow['countsAs'] {
  const inProject = changes.filter((change) => change.scope === 'project');
  const did = (kind: Step['kind']) => inProject.some((change) => change.kind === kind && isFirm(change));
  if (EDIT_TOOLS.has(tool)) return did('edit') ? 'tool-edit' : null;
  if (tool !== 'Bash') return null;
  if (did('edit')) return 'bash-edit';
  if (did('file-op')) return 'file-op';
  return did('tooling') ? 'tooling' : null;
}
