// The cost review as a page to send: the terminal's words and tables, with charts.

import { dollars, signedDollars, times } from '../../output/amounts.js';
import { dailyBars, dailyLevels, intervals, waterfall } from '../../output/html/charts.js';
import { type Figure, type HtmlPage, toHtml } from '../../output/html/document.js';
import { type ColumnOf, heading, table, text } from '../../output/page.js';
import { usd } from '../../output/words.js';
import { ASSOCIATION, excessTable, inflationHeadline, measured, metricsTable, sampleNotes } from '../inflation/page.js';
import type { CostReport } from './data.js';
import type { DayRow } from './days.js';
import { breakdownBlocks, cacheSentence, closingNote, isEmpty, openingBlocks, shiftBlocks } from './page.js';
import type { Shift } from './shifts.js';
import { SHIFT_METRICS } from './shifts-page.js';
import { monthTitle, periodName, roundedSplit, splitTable } from './split-page.js';

const DAY: ColumnOf<DayRow> = ['Day', 'fixed', (row) => row.day];

const TRENDS = {
  bash_edit_ratio: {
    title: 'Bash-edit ratio',
    caption: 'The share of file edits made through shell commands',
    sample: ['Edits', 'count', (row) => row.edits] as ColumnOf<DayRow>,
    ceiling: 1,
  },
  turns_per_prompt: {
    title: 'Turns per prompt',
    caption: 'API responses for each request that a person made',
    sample: ['Prompts', 'count', (row) => row.prompts] as ColumnOf<DayRow>,
    ceiling: undefined,
  },
};

const daysOf = ({ previous, totals }: CostReport) => ({ from: previous.from, to: totals.to });

function splitFigure(report: CostReport): HtmlPage {
  const { totals, previous } = report;
  const data = splitTable(report);
  if (totals.cost_usd === null || previous.cost_usd === null) return [data];
  const total = (period: typeof totals) => {
    const value = period.cost_usd ?? 0;
    return { name: periodName(report, period), value, label: usd(value) };
  };
  const steps = roundedSplit(report).factors.map(({ title, usd }) => ({
    name: title,
    value: usd,
    label: signedDollars(usd),
  }));
  const chart = waterfall(total(previous), steps, total(totals));
  return [{ type: 'figure', title: 'From one month to the next, factor by factor', chart, data }];
}

function trendFigure(report: CostReport, metric: Shift['metric']): Figure | false {
  const { title, caption, sample, ceiling } = TRENDS[metric];
  const { format } = SHIFT_METRICS[metric];
  const rows = report.rows.filter((row) => row[metric] !== null);
  const points = rows.map((row) => ({ day: row.day, value: row[metric] as number, size: Number(sample[2](row)) }));
  const marks = report.shifts.filter((shift) => shift.metric === metric).map(({ day }) => day);
  return (
    rows.length > 0 && {
      type: 'figure',
      title,
      caption: `${caption}. Larger dots are busier days.`,
      chart: dailyLevels(points, marks, { ...daysOf(report), format, ceiling }),
      data: table(rows, [DAY, sample, [title, 'number', (row) => format(row[metric] as number)]]),
      folded: true,
    }
  );
}

function dailyCostFigure(report: CostReport): Figure {
  const { rows, previous, totals } = report;
  const bars = rows.map(({ day, cost_usd }) => ({ day, value: cost_usd ?? 0, muted: day < totals.from }));
  return {
    type: 'figure',
    title: 'Daily cost',
    caption: `${monthTitle(previous)} is in grey.`,
    chart: dailyBars(bars, { ...daysOf(report), format: (value) => usd(value).replace(/\.00$/, '') }),
    data: table(rows, [DAY, ['Turns', 'count', (row) => row.turns], ['Cost', 'usd', (row) => dollars(row.cost_usd)]]),
    folded: true,
  };
}

function inflationBlocks({ inflation }: CostReport): HtmlPage {
  const rows = measured(inflation);
  return [
    heading('Does working through Bash cost more?'),
    text(inflationHeadline(inflation)),
    rows.length > 0 && {
      type: 'figure',
      title: 'Inflation per prompt, with 95% intervals',
      caption: 'Over both months. An interval that crosses the line at 1x shows no clear difference.',
      chart: intervals(rows, times),
      data: metricsTable(inflation),
    },
    excessTable(inflation),
    sampleNotes(inflation),
    rows.length > 0 && text(ASSOCIATION),
  ];
}

export function costHtml(report: CostReport): string {
  const title = `Claude Code cost review, ${monthTitle(report)}`;
  if (isEmpty(report)) return toHtml(title, openingBlocks(report));
  return toHtml(title, [
    ...openingBlocks(report),
    heading('Why it moved'),
    ...splitFigure(report),
    ...cacheSentence(report),
    ...shiftBlocks(report),
    trendFigure(report, 'bash_edit_ratio'),
    trendFigure(report, 'turns_per_prompt'),
    dailyCostFigure(report),
    ...inflationBlocks(report),
    ...breakdownBlocks(report),
    text(closingNote(report)),
  ]);
}
