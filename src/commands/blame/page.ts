import { WORKTREE_REMOVAL } from '../../investigation/worktree-removals.js';
import type { Zone } from '../../model/time/zone.js';
import { commandCell, moreRows, pathIn, projectColumn, RECORD_NOTE, recordAt } from '../../output/names.js';
import { type Block, code, fields, heading, lead, list, type Page, table, text } from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { count, plural, shortId } from '../../output/words.js';
import type { FileDiff } from '../../recovery/diffs.js';
import { fileBlocks } from '../show/changes.js';
import { certaintyOf, destinationOf, verbOf } from '../timeline/change-words.js';
import { commandLine, toolName, withoutProjectCd } from '../timeline/command-words.js';
import { outsideChangeWords } from '../timeline/notice-words.js';
import type { BlameReport, CallBrief } from './data.js';

type Row = BlameReport['rows'][number];

const UNSEEN = 'Without the recorder, few changes made by hand are known.';
const MOST_UNNAMED = 5;
const DIFF_LIMITS = { files: 20, lines: 200, unfoldedLines: Infinity, howToSeeAll: '--json has all.' };

function whatHappened(row: Row): string {
  const { tool, agent_id, project, target } = row;
  const who = tool === '!' ? 'Your own command' : `${tool}${agent_id ? ', in a subagent,' : ''}`;
  const held = row.method === WORKTREE_REMOVAL ? 'that held it' : 'what this folder or glob held';
  const what = target === 'pattern' ? held : 'it';
  return `${who} ${verbOf(row)} ${what}${destinationOf(project, row)} (${certaintyOf(row)})`;
}

/** What the change above it has said already is left out. */
function changeBlock(row: Row, above: Row | undefined, zone: Zone): Block {
  const prompt = row.prompt && commandCell(`${row.rewound ? '(rewound) ' : ''}${row.prompt}`);
  const isSameSession = above?.session_id === row.session_id;
  return fields(
    {
      What: whatHappened(row),
      Command: commandCell(row.command && withoutProjectCd(row.project, row.command)),
      Checks: row.check_result,
      Prompt: prompt && isSameSession && above.prompt_id === row.prompt_id ? 'as above' : prompt,
      'Typed since': commandCell(row.messages.join('\n') || null),
      Session: isSameSession ? null : `${shortId(row.session_id)} in ${row.project}`,
      Record: recordAt(row),
    },
    `${zone.minute(row.ts)}  ${pathIn(row.project, row.path)}`,
  );
}

function patchBlocks({ diffs, project, moved_to, target }: Row): Page {
  if (!diffs || moved_to !== null) return [];
  if (diffs.length === 0)
    return [
      text(target === 'file' ? 'No diff is known.' : 'No diff is known, beyond those of any files listed apart.'),
    ];
  const { files, howToSeeAll } = DIFF_LIMITS;
  const sentenceOf = ({ change, path }: FileDiff) =>
    `That ${change === 'mode' ? 'changed' : change} ${pathIn(project, path)}.`;
  return [
    ...diffs.slice(0, files).flatMap((file) => fileBlocks(sentenceOf(file), file, DIFF_LIMITS)),
    diffs.length > files && text(`It changed ${plural(diffs.length - files, 'more file')}. ${howToSeeAll}`),
  ];
}

function outsideBlocks(changes: BlameReport['changed_outside'], zone: Zone): Page {
  if (changes.length === 0) return [];
  return [
    heading(`${plural(changes.length, 'change')} that no call made`),
    text('Nothing of the session could have made these, so a person or another program did.'),
    table(changes, [
      ['Noticed', 'fixed', (row) => zone.minute(row.ts)],
      ['What', 'text', (row) => `${pathIn(row.project, row.path)} ${outsideChangeWords(row.change)}`],
      ['Session', 'fixed', (row) => shortId(row.session_id)],
    ]),
  ];
}

const callTable = (calls: CallBrief[], zone: Zone) =>
  table(calls, [
    ['When', 'fixed', (row) => zone.minute(row.ts)],
    projectColumn(calls, 'optional'),
    ['Command', 'line', (row) => (row.command ? commandLine(row.project, row.command) : toolName(row.tool)), 'main'],
    ['Record', 'fixed', recordAt],
  ]);

function guessBlocks(guesses: Row[], all: number, zone: Zone): Page {
  if (all === 0) return [];
  return [
    heading(`${plural(all, 'guess', 'guesses')}, counted apart`),
    text(
      'These calls may have changed it. Each worked on a folder or a glob, or its record leaves the effect in doubt.',
    ),
    callTable(guesses, zone),
    guesses.length < all && text('--limit 0 shows all of them.'),
  ];
}

function unnamedBlocks({ unnamed_since: calls, totals }: BlameReport, zone: Zone): Page {
  if (calls.length === 0) return [];
  const when = totals.changes > 0 ? 'Since the newest change, ' : '';
  const shown = calls.length > MOST_UNNAMED ? ` These are the newest ${MOST_UNNAMED}; --json has all.` : '';
  return [
    heading('Other leads'),
    text(`${when}${plural(calls.length, 'call')} may have changed files without naming them.${shown}`),
    callTable(calls.slice(0, MOST_UNNAMED), zone),
  ];
}

function headline({ path, in_every_project, totals }: BlameReport): string {
  const where = in_every_project ? `${path} (in any project)` : path;
  if (totals.changes === 0) return `No recorded call is known to have changed ${where}.`;
  return `${plural(totals.changes, 'change')} to ${where} in ${plural(totals.sessions, 'session')}, ${count(totals.through_bash)} through Bash.`;
}

export function blamePage(report: BlameReport, zone: Zone): Page {
  const { rows, totals } = report;
  const changes = rows.filter((row) => !row.is_guess);
  const guesses = rows.filter((row) => row.is_guess);
  const [newest] = changes;
  return [
    lead(headline(report)),
    report.similar_paths.length > 0 && text('These files have a similar name, and were changed:'),
    list(report.similar_paths),
    ...changes.flatMap((row, index) => [changeBlock(row, changes[index - 1], zone), ...patchBlocks(row)]),
    changes.some(({ diffs }) => diffs === null) &&
      text('Only the newest sessions have their diffs here. --until or --session gives the others.'),
    moreRows(changes.length, totals.changes),
    ...outsideBlocks(report.changed_outside, zone),
    ...guessBlocks(guesses, totals.guesses, zone),
    ...unnamedBlocks(report, zone),
    text(rows.length + report.unnamed_since.length > 0 ? `${RECORD_NOTE} ${UNSEEN}` : UNSEEN),
    ...(newest
      ? [
          text('To take back the call that made the newest change:'),
          code(paste`ccsleuth recover --call ${newest.call_id} --apply`),
        ]
      : []),
  ];
}
