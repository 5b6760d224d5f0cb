// What the record of an Edit, Write or NotebookEdit call says about the file.
import { ABSENT, holding, textOf } from '../../model/content.js';
import type { EditRecord, Replacement } from '../../sources/transcripts/recall.js';
import type { Rewrite, StepClues } from '../solver/events.js';
import { END_DOUBTS } from '../text/doubts.js';
import { hasCrlf, toCrlf, toLf } from '../text/lines.js';
import { version } from '../text/version.js';
import { asToolsShow, EXISTS, exactly, suggesting, withEitherLineEnds } from './clues.js';

export function knownFromEdit({ created, original, written, replacements }: EditRecord): StepClues {
  if (created) {
    return { before: [exactly(ABSENT, 'edit')], after: written === null ? [] : [exactly(holding(written), 'edit')] };
  }
  const before = [original === null ? EXISTS : asToolsShow(original, 'edit')];
  if (written !== null) {
    // Some versions of Claude Code give the new text the line ends of the old.
    const forward: Rewrite = (old) =>
      hasCrlf(textOf(old) ?? '') ? withEitherLineEnds(written, 'edit') : [version(holding(written), 'edit')];
    return { before, after: [asToolsShow(written, 'edit')], forward, replacesAll: true };
  }
  if (replacements === null) return { before, after: [] };
  const backward = keepingLineEnds((text) => replacements.reduceRight(unreplace, text));
  const forward = keepingLineEnds((text) => replacements.reduce(replace, text));
  const result = replacements.reduce(replace, original);
  const after = result === null ? [] : [suggesting(() => withEitherLineEnds(result, 'edit'))];
  return { before, after, forward, backward, revert: backward, keepsEnds: END_DOUBTS };
}

/** The tools edit a CRLF file as if it had LF, and write it back with CRLF. */
function keepingLineEnds(edit: (text: string | null) => string | null): Rewrite {
  return (content) => {
    const text = textOf(content);
    const isMixed = text !== null && hasCrlf(text) && text !== toCrlf(text);
    const edited = text === null || isMixed ? null : edit(toLf(text));
    if (text === null || edited === null) return [];
    return [version(holding(hasCrlf(text) ? toCrlf(edited) : edited), 'edit')];
  };
}

function replace(text: string | null, { old, fresh, all }: Replacement): string | null {
  // When the rest of a line is removed, Claude Code removes its line end too.
  const takesLineEnd = fresh === '' && !old.endsWith('\n') && text?.includes(`${old}\n`);
  const pieces = text?.split(takesLineEnd ? `${old}\n` : old) ?? [];
  return pieces.length === 2 || (all && pieces.length > 2) ? pieces.join(fresh) : null;
}

/** Only new text that stands once can be told from the same words that were there before. */
function unreplace(text: string | null, { old, fresh }: Replacement): string | null {
  if (text === null || fresh === '' || !text.includes(fresh)) return null;
  return text.indexOf(fresh) === text.lastIndexOf(fresh) ? text.replace(fresh, () => old) : null;
}
