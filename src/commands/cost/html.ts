// The cost review as a page to send: the terminal's words and tables, with charts.

import { sort } from 'd3-array';
import { dollars, signedDollars, times } from '../../output/amounts.js';
import { dailyBars, dailyLevels, intervals, waterfall } from '../../output/html/charts.js';
import { type Figure, type HtmlPage, toHtml } from '../../output/html/document.js';
import { type ColumnOf, heading, table, text } from '../../output/page.js';
import { usd } from '../../output/words.js';
import { ASSOCIATION, excessTable, inflationHeadline, measured, metricsTable, sampleNotes } from '../inflation/page.js';
import { boughtBlocks } from './bought-page.js';
import type { Chargeback } from './chargeback.js';
import { chargebackPage } from './chargeback-page.js';
import type { CostReport } from './data.js';
import type { DayRow } from './days.js';
import { withoutHomes } from './folder-names.js';
import { limitBlocks } from './limits-page.js';
import { breakdownBlocks, closingNote, isEmpty, LIMITS_IN_DETAIL, openingBlocks, shiftBlocks } from './page.js';
import { columnName, periodTitle } from './period-names.js';
import { savingsBlocks } from './savings-page.js';
import type { Shift } from './shifts.js';
import { SHIFT_METRICS } from './shifts-page.js';
import { roundedSplit, splitNote, splitTable, type TwoPeriods } from './split-page.js';

const DAY: ColumnOf<DayRow> = ['Day', 'fixed', (row) => row.day];

const TRENDS = {
  bash_edit_ratio: {
    title: 'Edits made through Bash',
    caption: 'The share of file edits that used a shell command and not an edit tool',
    sizeTitle: 'Edits',
    sizeOf: (row: DayRow) => row.edits,
    ceiling: 1,
  },
  turns_per_prompt: {
    title: 'Turns per prompt',
    caption: 'How many responses from the model each prompt took',
    sizeTitle: 'Prompts',
    sizeOf: (row: DayRow) => row.prompts,
    ceiling: undefined,
  },
};

const daysOf = ({ previous, totals }: CostReport) => ({ from: previous.from, to: totals.to });

export function splitFigure(report: TwoPeriods): HtmlPage {
  const { totals, previous } = report;
  const data = splitTable(report);
  if (totals.cost_usd === null || previous.cost_usd === null) return [data];
  const total = (which: 'totals' | 'previous') => {
    const value = report[which].cost_usd ?? 0;
    return { name: columnName(report, which), value, label: usd(value) };
  };
  // With the rises first, no bar goes below zero.
  const risesFirst = sort(roundedSplit(report).causes, ({ usd }) => usd < 0);
  const steps = risesFirst.map(({ title, usd }) => ({
    name: title,
    value: usd,
    label: signedDollars(usd),
  }));
  const drawings = waterfall(total('previous'), steps, total('totals'));
  return [
    { type: 'figure', title: 'The change, factor by factor', ...drawings, data, folded: true },
    splitNote(report),
  ];
}

function trendFigure(report: CostReport, metric: Shift['metric']): Figure | false {
  const { title, caption, sizeTitle, sizeOf, ceiling } = TRENDS[metric];
  const { format } = SHIFT_METRICS[metric];
  const rows = report.rows.filter((row) => row[metric] !== null);
  const points = rows.map((row) => ({ day: row.day, value: row[metric] as number, size: sizeOf(row) }));
  const hasPrograms = report.factors.some(({ name }) => name === 'programs');
  const marks = report.shifts
    .filter((shift) => shift.metric === metric && (shift.prompts_by ?? report.prompts_by) === report.prompts_by)
    .map(({ day }) => day);
  return (
    rows.length > 0 && {
      type: 'figure',
      title,
      caption: `${caption}. ${metric === 'turns_per_prompt' && hasPrograms ? "Programs' prompts are left out. " : ''}Larger dots are busier days.`,
      ...dailyLevels(points, marks, { ...daysOf(report), format, ceiling }),
      data: table(rows, [DAY, [sizeTitle, 'count', sizeOf], [title, 'number', (row) => format(row[metric] as number)]]),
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
    caption: `${periodTitle(previous)} is in grey.`,
    ...dailyBars(bars, { ...daysOf(report), format: (value) => usd(value).replace(/\.00$/, '') }),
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
      title: 'How many times as much a prompt took, with 95% intervals',
      caption: 'This covers both periods. An interval that crosses the line at 1x shows no clear difference.',
      ...intervals(rows, times),
      data: metricsTable(inflation),
    },
    excessTable(inflation),
    rows.length > 0 && sampleNotes(inflation),
    rows.length > 0 && text(ASSOCIATION),
  ];
}

export function costHtml(report: CostReport): string {
  const title = `Claude Code cost review, ${periodTitle(report.totals)}`;
  if (isEmpty(report)) return toHtml(title, openingBlocks(report));
  return toHtml(title, [
    ...openingBlocks(report),
    ...(report.previous.turns > 0 ? [heading('Why it moved'), ...splitFigure(report)] : []),
    ...limitBlocks(report, LIMITS_IN_DETAIL),
    ...savingsBlocks(report),
    ...breakdownBlocks(report, withoutHomes),
    dailyCostFigure(report),
    ...boughtBlocks(report),
    ...shiftBlocks(report),
    trendFigure(report, 'bash_edit_ratio'),
    trendFigure(report, 'turns_per_prompt'),
    ...inflationBlocks(report),
    text(closingNote(report)),
  ]);
}

export const chargebackHtml = (report: Chargeback): string =>
  toHtml(`Claude Code cost by ${report.by}, ${periodTitle(report.totals)}`, chargebackPage(report, withoutHomes));
