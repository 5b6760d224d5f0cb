// The change in cost: factor by factor, and by kind of token.
import { sum } from 'd3-array';
import { centsBetween, dollars, signedDollars, tenths } from '../../output/amounts.js';
import { type Block, type Table, table, text } from '../../output/page.js';
import { abbreviate, count, usd } from '../../output/words.js';
import { roundToTotal } from '../../stats/split.js';
import type { Totals } from '../../stats/sums.js';
import type { CostExplanation, CostFactor } from './factors.js';
import { costColumns } from './period-columns.js';
import { columnName } from './period-names.js';
import type { PeriodDays } from './periods.js';

/** What these blocks need of a review, be it of one machine or of a team. */
export interface TwoPeriods extends CostExplanation {
  in_progress: boolean;
  totals: Totals & PeriodDays & { is_lower_bound: boolean };
  previous: Totals & PeriodDays;
}

const CAUSES: Record<CostFactor['name'], { title: string; subject: string; format: (level: number) => string }> = {
  prompts: { title: 'Prompts', subject: 'prompts', format: count },
  turns_per_prompt: { title: 'Turns per prompt', subject: 'turns per prompt', format: tenths },
  tokens_per_turn: { title: 'Tokens per turn', subject: 'tokens per turn', format: abbreviate },
  price_per_token: {
    title: 'Paid per 1M tokens',
    subject: 'the amount paid per million tokens',
    format: (level) => usd(level * 1e6),
  },
  programs: { title: "Programs' turns", subject: "turns in programs' sessions", format: count },
  agent_teams: { title: "Agent teams' turns", subject: 'turns by members of agent teams', format: count },
  turns_without_prompt: { title: 'Turns with no prompt', subject: 'turns with no prompt', format: count },
};

const WHOSE_PROMPTS = {
  person: { title: "People's prompts", subject: "people's prompts" },
  program: { title: "Programs' prompts", subject: "programs' prompts" },
};

/** The factors, rounded so that the printed dollars add up too. */
export function roundedSplit({ factors, prompts_by, totals, previous }: TwoPeriods) {
  const change = centsBetween(previous.cost_usd, totals.cost_usd);
  const shown = factors.filter((factor) => factor.name !== 'turns_without_prompt' || factor.previous || factor.current);
  const cents = roundToTotal(
    shown.map((factor) => factor.usd * 100),
    change,
  );
  const onlySomePrompts = prompts_by === 'program' || factors.some(({ name }) => name === 'programs');
  return {
    change: change / 100,
    causes: shown.map((factor, index) => ({
      ...factor,
      ...CAUSES[factor.name],
      ...(factor.name === 'prompts' && onlySomePrompts && WHOSE_PROMPTS[prompts_by]),
      ...(factor.name === 'turns_per_prompt' && onlySomePrompts && { subject: `turns per ${prompts_by}'s prompt` }),
      usd: (cents[index] as number) / 100,
    })),
  };
}

export function splitTable(report: TwoPeriods): Table | false {
  const { totals, previous } = report;
  const { change, causes } = roundedSplit(report);
  const rows = causes.map(({ title, format, ...cause }) => ({
    title,
    previous: cause.previous === null ? null : format(cause.previous),
    current: cause.current === null ? null : format(cause.current),
    usd: cause.usd,
  }));
  const total = { title: 'Cost', previous: dollars(previous.cost_usd), current: dollars(totals.cost_usd), usd: change };
  const comparable = totals.cost_usd !== null && previous.cost_usd !== null;
  return table(
    [...rows, total],
    [
      ['Factor', 'fixed', (row) => row.title],
      [columnName(report, 'previous'), 'number', (row) => row.previous],
      [columnName(report, 'totals'), 'number', (row) => row.current],
      ['Effect', 'usd', (row) => (comparable ? signedDollars(row.usd) : null)],
    ],
  );
}

/** Says whose work the rates describe, where that is not all of it. */
export function splitNote({ factors, prompts_by }: TwoPeriods): Block | false {
  const has = (wanted: CostFactor['name']) => factors.some(({ name }) => name === wanted);
  const sentences = [
    (has('programs') || has('agent_teams')) &&
      `Turns per prompt, tokens per turn and the amount paid for them describe ${WHOSE_PROMPTS[prompts_by].subject} alone.`,
    (has('programs') || prompts_by === 'program') && 'A program is whatever runs `claude -p` or the Agent SDK.',
  ];
  return sentences.some(Boolean) && text(sentences.filter(Boolean).join(' '));
}

const KINDS = [
  { title: 'Input', usd: 'input_usd', tokens: 'input_tokens' },
  { title: 'Output', usd: 'output_usd', tokens: 'output_tokens' },
  { title: 'Cache reads', usd: 'cache_read_usd', tokens: 'cache_read_tokens' },
  { title: 'Cache writes', usd: 'cache_write_usd', tokens: 'cache_write_tokens' },
] as const;

/** The dollars of each kind, and then those of web searches, in cents that add up to the bill. */
function dollarsByKind(period: Totals): number[] {
  const kinds = KINDS.map((kind) => period[kind.usd] ?? 0);
  const searches = Math.max(0, (period.cost_usd ?? 0) - sum(kinds));
  const cents = [...kinds, searches].map((usd) => usd * 100);
  return roundToTotal(cents, centsBetween(0, period.cost_usd)).map((rounded) => rounded / 100);
}

export function kindsTable(report: TwoPeriods): Table | false {
  const { totals, previous } = report;
  if (totals.cost_usd === null || previous.cost_usd === null) return false;
  const [now, then] = [dollarsByKind(totals), dollarsByKind(previous)];
  const costs = (index: number) => ({ cost_usd: now[index] as number, previous_usd: then[index] as number });
  const rows = KINDS.map((kind, index) => ({
    title: kind.title as string,
    tokens: abbreviate(totals[kind.tokens]),
    ...costs(index),
  }));
  const searches = { title: 'Web searches', tokens: '', ...costs(KINDS.length) };
  if (searches.cost_usd + searches.previous_usd > 0) rows.push(searches);
  return table(rows, [
    ['Paid for', 'fixed', (row) => row.title],
    ...costColumns(report),
    ['Tokens', 'number', (row) => row.tokens, 'optional'],
  ]);
}
