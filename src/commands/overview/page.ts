import type { Zone } from '../../model/time/zone.js';
import { fields, lead, type Page, table, text } from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { duration, plural, shortId, usd } from '../../output/words.js';
import type { Health } from '../../recorder/health.js';
import { shiftSentence } from '../cost/shifts-page.js';
import { archiveTotalsText } from '../doctor/page.js';
import { editsHeadline } from '../edits/page.js';
import { inflationHeadline } from '../inflation/page.js';
import { rewindsHeadline } from '../rewind-report/page.js';
import { summaryHeadline } from '../summary/headline.js';
import { partBlocks } from '../summary/page.js';
import type { Overview } from './data.js';

/** So that it stays short. */
const MONTHS_SHOWN = 3;

/** What the parts of a summary may take, so that the page fits a screen. */
const SCREEN_LINES_FOR_PARTS = 36;

const MOST_URGENT_STEPS = 2;

interface Step {
  command: string;
  purpose: string;
}

/** Worth knowing whatever the data shows. */
const STANDING_STEPS: Step[] = [
  { command: 'ccsleuth --since 12h', purpose: 'see what Claude did while you were away' },
  { command: 'ccsleuth cost', purpose: 'see why the bill moved, and what to save' },
  { command: 'ccsleuth blame FILE', purpose: 'see what changed or deleted a file' },
  { command: 'ccsleuth search WORDS', purpose: 'find where some text or a path came up' },
  { command: 'ccsleuth recorder status', purpose: 'check that shell edits can be undone' },
  { command: 'ccsleuth --help', purpose: 'list all commands, such as export and team' },
];

function urgentSteps({ rewinds, hangs, coverage }: Overview): Step[] {
  const steps: Step[] = [];
  if (rewinds.last_unsafe_id !== null) {
    const id = shortId(rewinds.last_unsafe_id);
    steps.push({ command: paste`ccsleuth rewinds ${id}`, purpose: 'see what the last unsafe rewind missed' });
    steps.push({
      command: paste`ccsleuth recover ${id} --apply`,
      purpose: 'finish that rewind, after seeing the plan',
    });
  } else if (rewinds.uncertain + rewinds.hints > 0) {
    steps.push({ command: 'ccsleuth rewinds', purpose: 'see the rewinds that are in doubt' });
  }
  if (coverage.bash_first_sessions + coverage.problems > 0) {
    steps.push({ command: 'ccsleuth doctor', purpose: 'check settings, and what could not be read' });
  }
  if (hangs.calls > 0) steps.push({ command: 'ccsleuth query hangs', purpose: 'list the commands that hung' });
  return steps.slice(0, MOST_URGENT_STEPS);
}

function billSentence({ bill, inflation }: Overview): string | null {
  const { cost_usd, saving_usd, unpriced_turns } = bill;
  if (cost_usd === null || saving_usd === null) return null;
  const unpriced = unpriced_turns > 0 ? ` That leaves out ${plural(unpriced_turns, 'turn')} on unpriced models.` : '';
  const saving = saving_usd >= 0.005 ? `, of which about ${usd(saving_usd)} could have been saved` : '';
  // The stored savings leave out Bash-first, which `cost` estimates for one period at a time.
  const bashFirstCostsMore = inflation.basis === 'marker' && (inflation.metrics.cost_per_prompt?.low ?? 0) > 1;
  const besides = saving && bashFirstCostsMore ? ', apart from turning Bash-first off' : '';
  return `${bill.lower_bound_turns > 0 ? 'At least ' : ''}${usd(cost_usd)} at API list prices${saving}${besides}.${unpriced}`;
}

function recorderSentence({ state, problems }: Health): string | null {
  if (state === 'not-installed')
    return 'Not installed. With it, a rewind also puts back what shell commands changed. Run `ccsleuth recorder install`.';
  return [...(state === 'broken' ? ['Not recording.'] : []), ...problems].join(' ') || null;
}

/** `recorder` is null for a history that is not the user's own. */
export function overviewPage(overview: Overview & { recorder: Health | null }, zone: Zone): Page {
  const { rows, shift, hangs, coverage, summary } = overview;
  const recorder = overview.recorder && recorderSentence(overview.recorder);
  if (coverage.sessions === 0) return [lead('There is no session to report on.'), fields({ Recorder: recorder })];
  const unread =
    coverage.problems > 0 ? `; ${plural(coverage.problems, 'line or file', 'lines or files')} could not be read` : '';
  const data = `${archiveTotalsText(coverage, zone)}${unread}.`;
  if (summary) {
    return [
      lead(summaryHeadline(summary)),
      ...partBlocks(summary, zone, { screenLines: SCREEN_LINES_FOR_PARTS }),
      fields({
        Cost: billSentence(overview),
        Shift: shift && shiftSentence(shift),
        Edits: overview.totals.ratio === null ? null : editsHeadline(overview),
        Recorder: recorder,
        Data: data,
      }),
      text('`ccsleuth show RECORD` opens a line, and --json has every line.'),
    ];
  }
  const allMonths = rows.filter((row) => row.ratio !== null);
  const months = allMonths.slice(-MONTHS_SHOWN);
  const earlierMonths = allMonths.length - months.length;
  return [
    lead(editsHeadline(overview)),
    table(months, [
      ['Month', 'fixed', (row) => row.group],
      ['Edits', 'count', (row) => row.bash_edits + row.tool_edits],
      ['By Bash', 'percent', (row) => row.ratio],
      ['', 'bar', (row) => row.ratio],
    ]),
    earlierMonths > 0 && text(`The total includes ${plural(earlierMonths, 'earlier month')}; see \`ccsleuth edits\`.`),
    fields({
      Cost: billSentence(overview),
      Shift: shift && shiftSentence(shift),
      Inflation: inflationHeadline(overview.inflation),
      Rewinds: rewindsHeadline(overview.rewinds),
      Hangs:
        hangs.calls === 0
          ? null
          : `${plural(hangs.calls, 'call')} hung waiting for input, for ${duration(hangs.seconds)}.`,
      Recorder: recorder,
      Data: data,
    }),
    table(
      [...urgentSteps(overview), ...STANDING_STEPS],
      [
        ['Next', 'fixed', (step) => step.command],
        ['To', 'text', (step) => step.purpose],
      ],
    ),
  ];
}
