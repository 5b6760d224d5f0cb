import type { Zone } from '../../model/time/zone.js';
import { recordCell } from '../../output/names.js';
import { code, fields, heading, lead, list, type Page, quote, text } from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { count, plural, shortId } from '../../output/words.js';
import type { Passage } from '../../sources/transcripts/prose.js';
import { callerOf, effectsInBrief, findingPhrases, outcomeWords } from '../timeline/call-words.js';
import type { TimelineEntry } from '../timeline/entries.js';
import { noticeWords } from '../timeline/notice-words.js';
import { lineOf } from '../timeline/timeline-lines.js';
import { timelineTables } from '../timeline/timeline-table.js';
import { changeBlocks } from './changes.js';
import type { ShowReport } from './data.js';

type Shown<Type> = Extract<ShowReport, { type: Type }>;

const KEPT_AT_EACH_END = { lines: 20, characters: 2000 };
const HOW_TO_SEE_ALL = '--full shows all.';
const UNDONE = 'A rewind later took this work out of the conversation.';

const PASSAGE_HEADINGS: Record<Passage['kind'], string> = {
  user: 'Sent to Claude',
  reply: 'Claude said',
  thinking: "Claude's thinking",
  input: "A tool's input",
  output: "A tool's output",
  other: 'The record',
};

export const showTitle = (report: ShowReport): string => `Record in session ${shortId(report.session_id ?? 'unknown')}`;

export function showPage(report: ShowReport, zone: Zone, isFull: boolean): Page {
  const shorten = isFull ? (words: string) => words : withoutMiddle;
  const { before, after, project } = report;
  const nearby = (title: string, entries: TimelineEntry[]) => entryBlocks(title, project ?? '/', entries, zone);
  return [
    ...recordBlocks(report, zone, shorten, isFull),
    ...nearby('Just before', before),
    ...nearby(report.type === 'prompt' ? 'What followed' : 'Just after', after),
    ...nextSteps(report),
  ];
}

function entryBlocks(title: string, project: string, entries: TimelineEntry[], zone: Zone): Page {
  const lines = entries.map((entry) => lineOf(project, entry));
  return [lines.length > 0 && heading(title), ...timelineTables(project, lines, zone)];
}

type Shorten = (words: string) => string;

function recordBlocks(report: ShowReport, zone: Zone, shorten: Shorten, isFull: boolean): Page {
  const where = {
    When: report.ts && zone.minute(report.ts),
    Session: report.session_id && `${shortId(report.session_id)} in ${report.project}`,
    Record: recordCell(report),
  };
  switch (report.type) {
    case 'call':
      return [
        lead(callHeadline(report)),
        fields({
          ...where,
          Call: report.call_id,
          'Also in record': report.other_calls_in_record.join(', ') || null,
          'Started in': report.command !== null && report.cwd !== report.project ? report.cwd : null,
          Model: report.model,
          Permissions: report.permission_mode,
        }),
        report.transcript_gone && text(goneNote(report)),
        ...(report.tool === '!' ? [] : instructionBlocks(report, zone, shorten)),
        ...callBlocks(report, shorten),
        ...entryBlocks('What the subagent changed', report.project, report.subagent_calls, zone),
        ...effectBlocks(report, isFull),
      ];
    case 'prompt':
      return [
        lead(`A prompt.${report.undone ? ` ${UNDONE}` : ''}`),
        fields(where),
        quote(shorten(report.prompt ?? '')),
      ];
    case 'event':
      return [
        quote(shorten(noticeWords(report.project, report.event).what)),
        fields(where),
        ...instructionBlocks(report, zone, shorten),
      ];
    case 'line':
      return [
        lead(
          report.problem ? `This line could not be used: ${report.problem}.` : 'This record is no call and no prompt.',
        ),
        fields(where),
        ...report.passages.flatMap(({ kind, text: words }) => [heading(PASSAGE_HEADINGS[kind]), quote(shorten(words))]),
      ];
  }
}

function callHeadline(call: Shown<'call'>): string {
  const caller = callerOf(call) === 'Subagent' ? 'A subagent' : callerOf(call);
  const verb = call.outcome === 'not-run' ? 'asked for' : 'ran';
  const made = call.command === null ? `${caller} called ${call.tool}.` : `${caller} ${verb} a command.`;
  const outcome = outcomeWords(call);
  const effects = effectsInBrief(call.project, call);
  return [made, outcome && `It ${outcome}.`, effects && `It ${effects}.`, call.undone && UNDONE]
    .filter(Boolean)
    .join(' ');
}

const goneNote = ({ source_file }: Shown<'call'>) =>
  `The transcript is gone, or holds this call no more. This is what the archive kept: it has neither what Claude said nor what the call printed. The transcript was ${source_file}`;

function instructionBlocks({ prompt, messages }: Shown<'call' | 'event'>, zone: Zone, shorten: Shorten): Page {
  return [
    ...(prompt === null ? [] : [heading('The prompt'), quote(shorten(prompt))]),
    ...messages.flatMap((message) => [
      heading(`Typed while Claude was working, ${zone.minute(message.ts)}`),
      quote(shorten(message.text)),
    ]),
  ];
}

function callBlocks(call: Shown<'call'>, shorten: Shorten): Page {
  const { said_before, calls_since_said, thought_before, command, description, input, subject, output } = call;
  const { subagent_task } = call;
  const hasPrinted = command !== null && call.outcome !== 'not-run';
  const when = calls_since_said ? `${plural(calls_since_said, 'call')} earlier` : 'just before';
  const given = command ?? shorten(input ?? subject ?? '');
  return [
    ...(subagent_task === null ? [] : [heading("The subagent's task"), quote(shorten(subagent_task))]),
    ...(said_before === null ? [] : [heading(`Claude said, ${when}`), quote(shorten(said_before))]),
    ...(thought_before === null ? [] : [heading(PASSAGE_HEADINGS.thinking), quote(shorten(thought_before))]),
    given !== '' && heading(command === null ? `What ${call.tool} was given` : 'The command'),
    given !== '' && code(given),
    description !== null && command !== null && fields({ 'Described as': description }),
    ...(output === null
      ? []
      : [
          heading(hasPrinted ? 'What it printed' : 'The result'),
          output.trim() ? code(shorten(output.trimEnd())) : text('Nothing.'),
        ]),
  ];
}

function effectBlocks(call: Shown<'call'>, isFull: boolean): Page {
  const most = isFull ? { files: Infinity, lines: Infinity } : { files: 30, lines: 80 };
  const findings = findingPhrases(call.project, call);
  if (call.changes.length === 0 && call.subagent_calls.length > 0) return [];
  return [
    heading('What it changed'),
    call.changes.length === 0 &&
      text('No change to a file is known, apart from any in temporary folders, dependencies or build output.'),
    ...changeBlocks(call.project, call, { ...most, unfoldedLines: Infinity, howToSeeAll: HOW_TO_SEE_ALL }),
    findings.length > 0 && heading('Worth knowing'),
    list(findings),
  ];
}

function nextSteps(report: ShowReport): Page {
  if (report.type !== 'call' || report.changes.every((change) => change.path === null)) return [];
  return [text('To take back what this call changed:'), code(paste`ccsleuth recover --call ${report.call_id} --apply`)];
}

/** The start of a long text says what it is, and the end how it went. */
function withoutMiddle(words: string): string {
  const { lines, characters } = KEPT_AT_EACH_END;
  const start = words.slice(0, characters).split('\n').slice(0, lines).join('\n');
  const end = words.slice(-characters).split('\n').slice(-lines).join('\n');
  const leftOut = words.length - start.length - end.length;
  return leftOut > 200 ? `${start}\n[${count(leftOut)} characters are left out; ${HOW_TO_SEE_ALL}]\n${end}` : words;
}
