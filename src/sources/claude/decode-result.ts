import { BadRecord, contentTexts, detailJson, integer, isObject, type Json, object, text, texts } from '../fields.js';
import { digest } from '../files/digest.js';
import type { Envelope } from './envelope.js';
import type { Ending, Facts, ResultDetail } from './facts.js';
import { editedText } from './file-texts.js';
import { isBefore, isSince } from './version.js';

const REFUSAL = new RegExp(
  [
    "^The user doesn't want to",
    '^<tool_use_error>',
    '^PreToolUse:',
    '^Hook PreToolUse',
    '^Permission (?:to use|for this)',
    '^Claude requested permissions',
    '^This (?:Bash )?command (?:requires approval|contains multiple operations)',
    '^.{0,200} was blocked\\. For security',
    '^.{0,40}operation blocked by hook',
    '^Sibling tool call',
    '^Cancelled: parallel tool call',
  ].join('|'),
);
const STALE_HINT = /previously read: (.*?)(?:,? and \d+ more)?\. Call Read/s;

export function decodeResult(block: Json, record: Json, envelope: Envelope, facts: Facts): void {
  const callId = text(block.tool_use_id);
  if (!callId) throw new BadRecord('a tool result names no call');
  const result = object(record.toolUseResult);
  const { ts, cwd, version, nested, line } = envelope;
  const ending = block.is_error === true ? errorEnding(block, record, version) : plainEnding(result);
  facts.results.push({ callId, ts, cwd, ending, detail: detailJson(resultDetail(result)), nested, line });
}

function plainEnding(result: Json): Ending {
  if (result.timedOutAfterMs != null) return 'timed-out';
  if (result.backgroundedByUser === true) return 'background';
  if (result.backgroundTaskId != null) return 'detached';
  return result.interrupted === true ? 'interrupted' : 'ok';
}

function errorEnding(block: Json, record: Json, version: string | null): Ending {
  if (record.toolCallEnded === 'stopped_during_run') return 'interrupted';
  if (record.toolDenialBeforeRun) return 'not-run';
  if (record.toolDenialKind === 'user-rejected' && !isSince(version, '2.1.358')) return 'rejected';
  if (record.toolDenialKind) return 'not-run';
  const said = (contentTexts(block.content)[0] ?? '').slice(0, 400);
  if (/^(?:Exit code \d+\s+)?Command timed out/.test(said)) return 'timed-out';
  if (/^(?:Exit code \d+\s+)?\[Request interrupted/.test(said)) return 'interrupted';
  return REFUSAL.test(said) || isUnmarkedRefusal(said, version) ? 'not-run' : 'failed';
}

/** Hooks refuse in their own words. These clients start every real failure with its exit code, but mark no refusal. */
function isUnmarkedRefusal(said: string, version: string | null): boolean {
  return isSince(version, '2.0.50') && isBefore(version, '2.1.219') && !said.startsWith('Exit code');
}

function resultDetail(result: Json): ResultDetail {
  const detail: ResultDetail = {};
  if (text(result.agentId)) detail.agent = result.agentId as string;
  if (result.staged === true) detail.staged = true;
  if (isObject(result.file)) {
    const lines = [result.file.startLine, result.file.numLines, result.file.totalLines].map(integer);
    if (!lines.includes(undefined)) detail.lines = lines as [number, number, number];
  }
  if (result.filePath != null) {
    if (result.type === 'create' || result.type === 'update') detail.made = result.type === 'create';
    const { before, after } = editedText(result);
    if (before !== null) detail.digestBefore = digest(before);
    if (after !== null) detail.digestAfter = digest(after);
  }
  if (isObject(result.bashEditDiff)) {
    const { changedFiles, createdFiles, deletedFiles, shared } = result.bashEditDiff;
    const [changed, created, deleted] = [texts(changedFiles), texts(createdFiles), texts(deletedFiles)];
    detail.diff = { changed, created, deleted, shared: Boolean(shared) };
  }
  const stale = STALE_HINT.exec(text(result.staleReadFileStateHint) ?? '')?.[1];
  if (stale) detail.stale = stale.split(', ');
  return detail;
}
