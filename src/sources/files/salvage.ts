import { isObject, type Json, text } from '../records/fields.js';

const MAX_ATTEMPTS = 500;

/**
 * The whole records in a line that does not parse. After a crash the client goes on writing right behind half a
 * record, or behind the NUL bytes that the file system left; the record that follows is sound. A file with CR
 * alone for line ends is one such line too.
 */
export function salvage(line: string): { records: Json[]; damaged: boolean } {
  const pieces = line.split(/[\0\r]+/);
  const records: Json[] = [];
  let damaged = line.includes('\0');
  let attempts = MAX_ATTEMPTS;
  for (let rest of pieces) {
    const found: Json[] = [];
    for (let at = rest.indexOf('{"'); at >= 0 && attempts > 0; ) {
      const record = wholeRecord(rest.slice(at));
      if (record) {
        found.unshift(record);
        rest = rest.slice(0, at);
      } else attempts--;
      at = rest.indexOf('{"', record ? 0 : at + 1);
    }
    for (const record of found) records.push(record);
    damaged ||= rest.trim() !== '';
  }
  return { records, damaged };
}

/** A torn line can end in a whole inner object, which is no record. */
function wholeRecord(json: string): Json | null {
  try {
    const value: unknown = JSON.parse(json);
    return isObject(value) && (text(value.sessionId) || text(value.type)?.startsWith('file-history')) ? value : null;
  } catch {
    return null;
  }
}
