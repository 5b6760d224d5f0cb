// Some gateways number tool calls from 0 in each response. Such an id is stored with a suffix that makes it unique.
import { type Entry, originalUuid } from '../records/entry.js';
import { recordKey } from '../records/record-key.js';

const NUMBERED = /^\D{0,60}\d{1,3}$/;
/** Anthropic's own ids are random, so one of this form is taken to be unique until it is seen twice. */
const ANTHROPIC_PREFIX = 'toolu_';
const SUFFIX = /@[0-9a-z]+$/;

export function idOfCall(written: string, entry: Entry): string {
  const uuid = originalUuid(entry);
  if (!NUMBERED.test(written) || uuid === null) return written;
  const { numberedCalls } = entry.memory;
  const last = numberedCalls[written];
  if (last?.record === uuid) return last.callId;
  const isUnique = !last && written.startsWith(ANTHROPIC_PREFIX);
  const callId = isUnique ? written : `${written}@${recordKey(uuid).toString(36)}`;
  numberedCalls[written] = { record: uuid, callId };
  return callId;
}

/** The stored id of the call that a result answers: the last one that was made under the id. */
export function idOfAnsweredCall(written: string, { memory }: Entry): string {
  return NUMBERED.test(written) ? (memory.numberedCalls[written]?.callId ?? written) : written;
}

/** The id as the transcript has it. Several calls of one file may share it, so tell them apart by line. */
export const writtenCallId = (callId: string): string => callId.replace(SUFFIX, '');
