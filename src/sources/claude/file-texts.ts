// File contents as tool results hold them. They are hashed at ingest and read again by `recover`, but never stored.

import { MAX_STRING } from '../files/limits.js';
import { type Json, objects } from '../records/fields.js';

/** A string at the limit may have been cut. */
export const wholeText = (value: unknown): string | null =>
  typeof value === 'string' && value.length < MAX_STRING ? value : null;

/** A file before and after an edit tool; null where the result does not say. */
export function editedText(result: Json): { before: string | null; after: string | null } {
  const before = wholeText(result.originalFile ?? result.originalFileContents ?? result.original_file);
  if (result.type === 'create' || result.type === 'update') return { before, after: wholeText(result.content) };
  if (result.updated_file != null) return { before, after: wholeText(result.updated_file) };
  if (result.edits == null)
    return { before, after: replace(before, result.oldString, result.newString, result.replaceAll) };
  const after = objects(result.edits).reduce(
    (content: string | null, edit) => replace(content, edit.old_string, edit.new_string, edit.replace_all),
    before,
  );
  return { before, after };
}

function replace(content: string | null, old: unknown, fresh: unknown, all: unknown): string | null {
  if (content === null || typeof old !== 'string' || typeof fresh !== 'string' || !content.includes(old)) return null;
  if (all !== true || old === '') return content.replace(old, () => fresh);
  const pieces = content.split(old);
  return pieces.length * fresh.length < MAX_STRING ? pieces.join(fresh) : null;
}
