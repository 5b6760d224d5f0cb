import type { Zone } from '../../model/time/zone.js';
import { RECORD_NOTE } from '../../output/names.js';
import { type Block, code, fields, folded, heading, list, type Page, subheading, text } from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { count, plural, shortId } from '../../output/words.js';
import { detailHeadline, rewindPage } from '../rewind-report/page.js';
import { gitSentence } from '../rewind-report/remarks.js';
import { type CallWithDiffs, changeBlocks } from '../show/changes.js';
import { caveats, summaryBlocks } from '../summary/page.js';
import { callerOf, effectsInBrief, outcomeWords } from '../timeline/call-words.js';
import { sessionFields, timelineBlocks } from '../timeline/page.js';
import { foldedLines } from '../timeline/timeline-lines.js';
import { shortRecord, startOf, timelineTables } from '../timeline/timeline-table.js';
import type { RewindPostMortem, SessionPostMortem } from './data.js';

const DIFF_LIMITS = {
  files: 50,
  lines: 400,
  unfoldedLines: 30,
  howToSeeAll: '`ccsleuth show RECORD --full` shows all.',
};

const MOST_LINES_IN_A_PART = 50;

const RECOVER_NOTE =
  '`recover` needs the machine that has the transcripts. It shows its plan, asks, saves what it replaces, and writes ' +
  'the files. Without --apply, it prints a patch and changes nothing.';

/** The reader may be somewhere else. */
const timesNote = (zone: Zone) => `Times are in the zone ${zone.name}.`;

export const rewindTitle = ({ rewind }: RewindPostMortem): string =>
  `Post-mortem of rewind ${shortId(rewind.rewind_id)}`;

export const sessionTitle = ({ timeline }: SessionPostMortem): string =>
  `Post-mortem of session ${shortId(timeline.session_id)}`;

export function rewindPostMortemPage({ rewind, timeline, calls }: RewindPostMortem, zone: Zone): Page {
  // The verdict names the commands too. They come whole further down.
  const rows = rewind.rows.map((row) => ({ ...row, command: row.command && startOf(row.command, 300, 4) }));
  return [
    ...rewindPage({ ...rewind, rows }, zone),
    ...changeSection(rewind.project, calls, zone),
    heading('Timeline'),
    text(`From the prompt that the rewind went back to, up to the rewind. ${timesNote(zone)}`),
    ...timelineTables(rewind.project, foldedLines(rewind.project, timeline), zone),
    ...rewindRecovery(rewind),
    text(RECORD_NOTE),
  ];
}

export function sessionPostMortemPage(report: SessionPostMortem, zone: Zone): Page {
  const { summary, timeline, rewinds, calls } = report;
  return [
    ...summaryBlocks(
      summary,
      sessionFields(timeline, zone, { ...caveats(summary), Times: `in the zone ${zone.name}` }),
      zone,
      { perPart: MOST_LINES_IN_A_PART },
    ),
    rewinds.length > 0 && heading('Rewinds'),
    list(
      rewinds.map(
        (rewind) =>
          `${zone.minute(rewind.ts)}, ${shortId(rewind.rewind_id)}. ${detailHeadline(rewind)}${gitSentence(rewind)}`,
      ),
    ),
    ...changeSection(timeline.project, calls, zone),
    heading('Timeline'),
    ...timelineBlocks(timeline, zone),
    heading('What this takes on trust'),
    list(assumptionsOf(report)),
    ...sessionRecovery(report),
  ];
}

function changeSection(project: string, calls: CallWithDiffs[], zone: Zone): Page {
  if (calls.length === 0) return [];
  const callBlocks = (call: CallWithDiffs, index: number): Page => [
    subheading(`${index + 1}. ${call.command === null ? call.tool : 'A command'} ${effectsInBrief(project, call)}`),
    fields({
      By: `${callerOf(call)}, ${zone.minute(call.ts)}${call.undone ? ', for a prompt that was later rewound' : ''}`,
      'Described as': call.description,
      Outcome: outcomeWords(call) && `It ${outcomeWords(call)}.`,
      Record: shortRecord(call),
    }),
    call.command !== null && commandBlock(call.command),
    ...changeBlocks(project, call, DIFF_LIMITS),
  ];
  return [heading('Each change'), ...calls.flatMap(callBlocks)];
}

function commandBlock(command: string): Block {
  const lines = command.split('\n').length;
  return lines > DIFF_LIMITS.unfoldedLines
    ? folded(`The command (${plural(lines, 'line')})`, [code(command)])
    : code(command);
}

function assumptionsOf({ calls, assumptions }: SessionPostMortem): string[] {
  const unsure = calls.filter((call) => call.changes.some((change) => change.evidence === 'possible')).length;
  return [
    'A command that is not listed under "Each change" changed no file, as far as its text and its output show. ' +
      'Temporary files, dependencies and build output are left out.',
    ...assumptions.map(({ assumption }) => assumption),
    ...(unsure > 0 ? [`For ${count(unsure)} of the calls, the records leave in doubt what was changed.`] : []),
    'Changes made by hand or by other programs are not in transcripts, so check `git status` too.',
  ];
}

function rewindRecovery({ rewind_id, rows, code_restored }: RewindPostMortem['rewind']): Page {
  const isLeft = rows.some((row) => row.outcome !== 'restored' || code_restored === 'no');
  const recover = paste`ccsleuth recover ${shortId(rewind_id)} --apply`;
  return [
    heading('How to recover'),
    text(isLeft ? RECOVER_NOTE : 'No file is known to need it.'),
    isLeft && code(recover),
  ];
}

function sessionRecovery({ rewinds, calls }: SessionPostMortem): Page {
  const [first] = calls;
  if (!first) return [];
  const leftSomething = rewinds.filter((rewind) => rewind.verdict !== 'safe' && !rewind.repaired);
  return [
    heading('How to recover'),
    text(RECOVER_NOTE),
    ...leftSomething.flatMap(({ rewind_id }) => [
      text(`To take back what the rewind ${shortId(rewind_id)} left behind:`),
      code(paste`ccsleuth recover ${shortId(rewind_id)} --apply`),
    ]),
    text('To take back one change, give its record or its call. For the first one above:'),
    code(paste`ccsleuth recover --call ${first.call_id} --apply`),
    ...(first.prompt_id === null
      ? []
      : [
          text('To take back all of the changes above:'),
          code(paste`ccsleuth recover --prompt ${shortId(first.prompt_id)} --apply`),
        ]),
  ];
}
