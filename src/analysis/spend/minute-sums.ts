// A session's turns and savings summed by minute, so that a report over years of history need not visit each turn.
import type { Charges } from '../../prices/index.js';
import type { ResponseFact } from '../../sources/claude/responses.js';
import type { SavingName, Savings } from './savings.js';

/** No fact has this key. Null will not do, because rows are stored in the order of their prompts. */
export const NO_PROMPT = 0;

/** What a row of `spend` is kept apart by, besides the minute and what its responses say. */
export interface Attribution {
  /** Its key, or NO_PROMPT. */
  prompt: number;
  agentType: string | null;
  skill: string | null;
}

/** Dollars are null on an unpriced model. */
export interface SpendRow extends Attribution {
  position: number;
  ts: string;
  lastTs: string;
  model: string;
  promptModel: string | null;
  clientVersion: string | null;
  branch: string | null;
  bySubagent: number;
  turns: number;
  lowerBoundTurns: number;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  costUsd: number | null;
  inputUsd: number | null;
  outputUsd: number | null;
  cacheReadUsd: number | null;
  cacheWriteUsd: number | null;
  savingUsd: number | null;
  hourCacheUsd: number;
  /** With these, another price list can be applied to the row. */
  cacheWrite1h: number;
  webSearches: number;
  speed: string | null;
  geo: string | null;
  tier: string | null;
  contextStep: number;
}

export interface SavingRow {
  /** The position of the row of `spend` that it is a part of, whose time and prompt it repeats. */
  spend: number;
  ts: string;
  prompt: number;
  name: SavingName;
  turns: number;
  usd: number;
  turnsUsd: number;
}

/** Some models cost more above a size of context, which is a multiple of this. */
const CONTEXT_STEP = 100_000;

export const minuteOf = (ts: string): string => ts.slice(0, '2026-09-01T10:00'.length);

export class SpendSums {
  private readonly spend = new Map<string, SpendRow>();
  private readonly savings = new Map<string, SavingRow>();
  private readonly promptModels = new Map<number, string>();

  /** Takes the turns oldest first. */
  add(
    turn: ResponseFact,
    attribution: Attribution,
    charges: Charges | null,
    savings: Savings,
    hourCacheUsd: number,
  ): void {
    const row = this.rowFor(turn, attribution);
    row.lastTs = turn.ts;
    row.turns++;
    row.lowerBoundTurns += 1 - turn.finished;
    row.input += turn.input;
    row.output += turn.output;
    row.cacheRead += turn.cacheRead;
    row.cacheWrite += turn.cacheWrite;
    row.cacheWrite1h += turn.cacheWrite1h;
    row.webSearches += turn.webSearches;
    if (!charges) return;
    row.costUsd = (row.costUsd ?? 0) + charges.total;
    row.inputUsd = (row.inputUsd ?? 0) + charges.input;
    row.outputUsd = (row.outputUsd ?? 0) + charges.output;
    row.cacheReadUsd = (row.cacheReadUsd ?? 0) + charges.cacheRead;
    row.cacheWriteUsd = (row.cacheWriteUsd ?? 0) + charges.cacheWrite;
    row.hourCacheUsd += hourCacheUsd;
    row.savingUsd ??= 0;
    for (const [name, usd] of Object.entries(savings) as [SavingName, number][]) {
      if (usd <= 0) continue;
      row.savingUsd += usd;
      const { position: spend, ts, prompt } = row;
      const key = `${spend} ${name}`;
      const saving = this.savings.get(key) ?? { spend, ts, prompt, name, turns: 0, usd: 0, turnsUsd: 0 };
      this.savings.set(key, saving);
      saving.turns++;
      saving.usd += usd;
      saving.turnsUsd += charges.total;
    }
  }

  rows(): { spend: SpendRow[]; savings: SavingRow[] } {
    return { spend: [...this.spend.values()], savings: [...this.savings.values()] };
  }

  private rowFor(turn: ResponseFact, attribution: Attribution): SpendRow {
    const { ts, model, version, branch, agent, speed, geo, tier } = turn;
    const contextStep = Math.ceil((turn.input + turn.cacheRead + turn.cacheWrite) / CONTEXT_STEP) * CONTEXT_STEP;
    const { prompt, agentType, skill } = attribution;
    const bySubagent = Number(agent !== null);
    const key = [
      minuteOf(ts),
      prompt,
      model,
      version,
      branch,
      bySubagent,
      agentType,
      skill,
      speed,
      geo,
      tier,
      contextStep,
    ].join('\0');
    const known = this.spend.get(key);
    if (known) return known;
    if (prompt !== NO_PROMPT && !this.promptModels.has(prompt)) this.promptModels.set(prompt, model);
    const row: SpendRow = {
      position: this.spend.size,
      ts,
      lastTs: ts,
      prompt,
      model,
      promptModel: this.promptModels.get(prompt) ?? null,
      clientVersion: version,
      branch,
      bySubagent,
      agentType,
      skill,
      turns: 0,
      lowerBoundTurns: 0,
      input: 0,
      output: 0,
      cacheRead: 0,
      cacheWrite: 0,
      costUsd: null,
      inputUsd: null,
      outputUsd: null,
      cacheReadUsd: null,
      cacheWriteUsd: null,
      savingUsd: null,
      hourCacheUsd: 0,
      cacheWrite1h: 0,
      webSearches: 0,
      speed,
      geo,
      tier,
      contextStep,
    };
    this.spend.set(key, row);
    return row;
  }
}
