import type { Zone } from '../../model/time/zone.js';
import { pathIn } from '../../output/names.js';
import { code, heading, lead, list, type Page, text } from '../../output/page.js';
import { plural } from '../../output/words.js';
import type { Cause, Recovery } from './data.js';

const CAUSES: Record<Cause, string> = {
  'no-old-content': 'no record holds what it contained before',
  'no-new-content': 'no record holds what the call left in it, and the project is not on this machine',
  'looks-new': 'it looks new, but no record proves that; delete it if git shows it as untracked',
  'only-copy': 'it was moved here from a file that cannot be rebuilt, so it may be the only copy',
  'built-on': 'no record holds what the call left in it, and it may have been changed again since',
  'does-not-fit': 'it was changed again, and the patch no longer fits',
  'not-text': 'it is a link, a folder, binary or very large',
  'empty-file': 'a patch cannot add or remove an empty file',
  'transcript-gone': 'its transcript is gone, and the database keeps no file contents',
  outside: 'it is outside the project',
  'odd-name': 'a patch cannot hold its name',
  'not-named': 'the call names a folder or a pattern, or no file at all',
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

export function recoveryPage(recovery: Recovery, zone: Zone): Page {
  const { rows, project, totals } = recovery;
  const name = (row: (typeof rows)[number]) => pathIn(project, row.path);
  const describe = (row: (typeof rows)[number]) => {
    const notes = [
      row.status === 'already-back' && 'already back',
      row.old_content_at && `back to how it was seen at ${zone.minute(row.old_content_at)}`,
      row.from_disk && 'from how it is now',
      (row.old_content_at || row.from_disk) && 'so an edit by hand in between goes too',
    ].filter(Boolean);
    return notes.length > 0 ? `${name(row)} (${notes.join(', ')})` : name(row);
  };
  return [
    lead(headline(recovery)),
    recovery.code_restored === 'no' &&
      text('Only the conversation was restored, so this covers every change since that prompt.'),
    list(rows.filter((row) => row.status !== 'cannot').map(describe)),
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
