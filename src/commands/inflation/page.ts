import { dollars, priceNote, tenths, times } from '../../output/amounts.js';
import { projectColumn } from '../../output/names.js';
import { type Block, heading, lead, list, type Page, type Table, table, text } from '../../output/page.js';
import { abbreviate, count, duration, percent, plural, usd } from '../../output/words.js';
import type { InflationComparison } from './comparison.js';
import type { InflationReport } from './data.js';

/** A comparison, with its day when that is what it goes by. */
type Compared = InflationComparison & { before?: string | null };

const SIDE_TITLES = {
  marker: { baseline: 'Others', treated: 'Bash-first' },
  behaviour: { baseline: 'Others', treated: 'Bash-heavy' },
  date: { baseline: 'Before', treated: 'After' },
};

/** A prompt can cost less than a cent. */
const smallDollars = (value: number) => (value < 0.1 ? `$${value.toPrecision(2)}` : usd(value));

const METRICS = [
  { key: 'turns_per_prompt', title: 'Turns', format: tenths },
  { key: 'cache_read_per_prompt', title: 'Cache-read tokens', format: abbreviate },
  { key: 'cost_per_prompt', title: 'Cost', format: smallDollars },
] as const;

const MOST_STRATA = 8;

export const ASSOCIATION =
  'This is an association, and does not prove a cause. Sessions are compared within the same project and model, but their tasks may differ.';

export function inflationHeadline({ basis, before, metrics, reason, left_out }: Compared): string {
  const turns = metrics.turns_per_prompt;
  const whoTheyAre = {
    marker: ' Bash-first means that Claude Code told the model to work through Bash.',
    behaviour: ` No ${left_out.automated.sessions > 0 ? "person's " : ''}session records the Bash-first instruction, so sessions are sorted by what they did.`,
    date: '',
  }[basis];
  const question = basis === 'date' ? 'the date made a difference' : 'working through Bash costs more';
  if (!turns) return `There is too little data to tell whether ${question}. ${reason}`;
  const [subject, baseline] = {
    marker: ['Bash-first sessions', 'the others'],
    behaviour: ['Sessions that mostly edit or read through Bash', 'the others'],
    date: [`Sessions from ${before} on`, 'earlier ones'],
  }[basis];
  const interval = `95% interval ${times(turns.low)} to ${times(turns.high)}`;
  const verdict = turns.low <= 1 && turns.high >= 1 ? ', which is no clear difference' : '';
  return `${subject} took ${times(turns.ratio)} the turns per prompt of ${baseline} (${interval})${verdict}.${whoTheyAre}`;
}

/** The metrics that have a ratio. */
export const measured = ({ metrics }: InflationComparison) =>
  METRICS.flatMap(({ key, ...shown }) => (metrics[key] ? [{ ...shown, ...metrics[key] }] : []));

export function metricsTable(comparison: InflationComparison): Table | false {
  const sides = SIDE_TITLES[comparison.basis];
  return table(measured(comparison), [
    ['Per prompt', 'fixed', (row) => row.title],
    [sides.baseline, 'number', (row) => row.format(row.baseline)],
    [sides.treated, 'number', (row) => row.format(row.treated)],
    ['Ratio', 'number', (row) => times(row.ratio)],
    ['95% interval', 'number', (row) => `${times(row.low)} to ${times(row.high)}`],
  ]);
}

const sizeText = ({ prompts, sessions }: { prompts: number; sessions: number }) =>
  `${plural(prompts, 'prompt')} in ${plural(sessions, 'session')}`;

/** What was compared, and what was not. */
export function sampleNotes(comparison: InflationComparison): Block | false {
  const { basis, prompts_by, compared, left_out, marker_unknown } = comparison;
  const bothSides = (what: string, sizes: typeof compared) => {
    const sides = (['treated', 'baseline'] as const).filter((side) => sizes[side].prompts > 0);
    const parts = sides.map((side) => `${sizeText(sizes[side])} (${SIDE_TITLES[basis][side]})`);
    return parts.length > 0 && `${what}: ${parts.join(' and ')}.`;
  };
  const notes = [
    bothSides('Compared', compared),
    bothSides('Left out, with nothing to compare them with in the same project and model', left_out.no_counterpart),
    left_out.no_habit.prompts > 0 &&
      `Left out, with too few edits and reads to show a habit: ${sizeText(left_out.no_habit)}.`,
    left_out.automated.prompts > 0 &&
      `Left out, as started by a program or an agent team: ${sizeText(left_out.automated)}.`,
    prompts_by === 'program' && 'No person sent a prompt, so these are the prompts of programs.',
    marker_unknown.prompts > 0 &&
      `The others include ${sizeText(marker_unknown)} from versions of Claude Code that may have sent the instruction without recording it.`,
  ];
  return list(notes.filter((note) => note !== false));
}

const isUnclear = ({ low, high }: { low: number; high: number }) => low <= 0 && high >= 0;

/** An estimate that could as well be a saving as a loss is not worth reading. */
export function excessTable({ excess }: InflationComparison): Table | false {
  if (excess.cost_usd && isUnclear(excess.cost_usd)) return false;
  const rows = [
    { title: 'Turns', format: count, amount: excess.turns },
    { title: 'Cache-read tokens', format: abbreviate, amount: excess.cache_read_tokens },
    { title: 'Cost', format: usd, amount: excess.cost_usd },
  ].flatMap(({ amount, ...shown }) => (amount && !isUnclear(amount) ? [{ ...shown, ...amount }] : []));
  return table(rows, [
    ['Extra, in total', 'fixed', (row) => row.title],
    ['Estimate', 'number', (row) => row.format(row.estimate)],
    ['95% interval', 'number', (row) => `${row.format(row.low)} to ${row.format(row.high)}`],
  ]);
}

function strataBlocks({ basis, strata, metrics }: InflationComparison): Page {
  if (!metrics.turns_per_prompt) return [];
  const sides = SIDE_TITLES[basis];
  const level = ({ turns_per_prompt, sessions }: (typeof strata)[number]['treated']) =>
    `${tenths(turns_per_prompt)} (${count(sessions)})`;
  return [
    heading('Turns per prompt by project and model (sessions in brackets)'),
    table(strata.slice(0, MOST_STRATA), [
      projectColumn(strata),
      ['Model', 'path', (row) => row.model],
      [sides.baseline, 'number', (row) => level(row.baseline)],
      [sides.treated, 'number', (row) => level(row.treated)],
    ]),
    strata.length > MOST_STRATA && text(`And ${count(strata.length - MOST_STRATA)} more, which \`--json\` lists.`),
  ];
}

function directBlocks({ repeat_slices: { bash, read_tool }, hangs, rewound }: InflationReport['direct']): Page {
  const slices = (title: string, row: typeof bash) => ({
    ...row,
    title,
    share: row.slicing_turns > 0 ? `${percent(row.turns / row.slicing_turns)} of ${count(row.slicing_turns)}` : null,
  });
  const rows = [
    slices('Reading on, with Bash', bash),
    slices('Reading on, with Read', read_tool),
    { ...rewound, title: 'Work that was rewound', share: null },
  ];
  return [
    heading('Turns that could have been avoided, in all sessions'),
    table(rows, [
      ['Spent on', 'fixed', (row) => row.title],
      ['Turns', 'count', (row) => row.turns],
      ['Tokens', 'number', (row) => abbreviate(row.tokens)],
      ['Cost', 'usd', (row) => dollars(row.cost_usd)],
      ['Share', 'number', (row) => row.share],
    ]),
    text(
      '"Reading on" is a turn that only read another part of a file that the same prompt had already read in part, with no change to the file in between. ' +
        'The share is out of all turns that read part of a file. These are whole turns: `ccsleuth cost` counts only the ' +
        'part of each that could have been saved. ' +
        (hangs.calls > 0
          ? `${plural(hangs.calls, 'command')} hung waiting for input, which lost ${duration(hangs.seconds)}.`
          : 'No command hung waiting for input.'),
    ),
    table(
      [...bash.worst_files, ...read_tool.worst_files],
      [
        ['Files read piece by piece', 'path', (row) => row.path],
        ['With', 'fixed', (row) => row.tool],
        ['Turns', 'count', (row) => row.turns],
        ['Tokens', 'number', (row) => abbreviate(row.tokens)],
        ['Cost', 'usd', (row) => dollars(row.cost_usd)],
      ],
    ),
  ];
}

export function inflationPage(report: InflationReport): Page {
  const answered = report.metrics.turns_per_prompt !== null;
  const unpriced =
    report.unpriced_prompts > 0
      ? ` They leave out unpriced models, used by ${plural(report.unpriced_prompts, 'prompt')}.`
      : '';
  return [
    lead(inflationHeadline(report)),
    metricsTable(report),
    answered && report.reason !== null && text(report.reason),
    excessTable(report),
    sampleNotes(report),
    answered && text(ASSOCIATION),
    !answered &&
      report.basis !== 'date' &&
      text('To compare the prompts from a date on with earlier ones, add `--before DATE`.'),
    ...strataBlocks(report),
    ...directBlocks(report.direct),
    text(priceNote(report.prices, report.lower_bound_turns) + unpriced),
  ];
}

/** One row for each metric, even when it has no ratio. */
export const inflationCsv = ({ metrics, reason }: InflationReport) => ({
  names: ['metric', 'baseline', 'treated', 'ratio', 'low', 'high', 'reason'],
  rows: Object.entries(metrics).map(([metric, figures]) => ({ metric, ...(figures ?? { reason }) })),
});
