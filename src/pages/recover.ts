import { code, heading, lead, list, type Page, text } from '../output/page.js';
import { plural } from '../output/words.js';
import type { Cause, Recovery } from '../reports/recover.js';
import { pathIn } from './names.js';

const CAUSES: Record<Cause, string> = {
  'no-old-content': 'no record holds what it contained before',
  'no-new-content': 'no record holds what the call left in it, and the project is not on this machine',
  'built-on': 'no record holds what the call left in it, and it may have been changed again since',
  'does-not-fit': 'it was changed again, and the patch no longer fits',
  'not-text': 'it is a link, a folder, binary or very large',
  'empty-file': 'a patch cannot add or remove an empty file',
  'transcript-gone': 'its transcript is gone, and the database keeps no file contents',
  outside: 'it is outside the project',
  'odd-name': 'a patch cannot hold its name',
  'not-named': 'the call does not say which files it changed',
  'in-doubt': 'it is not known whether a change was left',
  overwritten: "the restore overwrote another session's work, which its transcript may still show",
};

function headline({ totals: { patched, cannot, already_back } }: Recovery): string {
  if (patched + cannot === 0)
    return already_back > 0 ? 'Every file is already back as it was.' : 'This rewind left nothing to take back.';
  const missing = `${plural(cannot, 'change')} cannot be rebuilt`;
  return patched === 0
    ? `There is no patch: ${missing}.`
    : `The patch takes back ${plural(patched, 'file')}${cannot > 0 ? `; ${missing}` : ''}.`;
}

export function recoveryPage(recovery: Recovery): Page {
  const { rows, project, totals } = recovery;
  const name = (row: (typeof rows)[number]) => pathIn(project, row.path);
  const note = ' (from the file as it is now, so any later edit by hand goes too)';
  return [
    lead(headline(recovery)),
    recovery.code_restored === 'no' &&
      text('Only the conversation was restored, so this covers every change since that prompt.'),
    list(
      rows.flatMap((row) =>
        row.status === 'cannot'
          ? []
          : name(row) + (row.status === 'already-back' ? ' (already back)' : row.from_disk ? note : ''),
      ),
    ),
    totals.cannot > 0 && heading('Not in the patch'),
    ...rows.flatMap((row) =>
      row.cause ? [text(`${name(row)}: ${CAUSES[row.cause]}. Try:`), code(row.advice as string)] : [],
    ),
    totals.patched > 0 &&
      text(
        `Nothing was changed. Read the patch, then give it to \`git apply\` in ${project}.` +
          (recovery.checked_against_disk
            ? ''
            : ' That folder is not on this machine, so the patch was not checked against it.'),
      ),
  ];
}
