// Works out what `sed -i` or `perl -pi` made of a text. The script is interpreted here, and no program is run.
import { linesOf } from '../lines.js';
import { Unsupported } from './regex.js';
import { sed } from './sed.js';
import { Reader, readSubstitution } from './substitution.js';

interface InPlaceEdit {
  program: string;
  script: string;
  /** As written, such as `-E` or `-0pi`. */
  options: string[];
}

const SED_OPTION = /^(?:-[Ers]*(?:[iI].*|e)?|--in-place.*|--regexp-extended|--expression)$/;
const PERL_OPTION = /^-(?:0(?:777)?)?[pw]*(?:i.*|e)?$/;

/** Null if the script uses anything that is not worked out here. */
export function editedInPlace({ program, script, options }: InPlaceEdit, text: string): string | null {
  const letters = options.map((option) => (option.startsWith('--') ? '' : option.replace(/[iI].*/, ''))).join('');
  try {
    if (program === 'sed' && options.every((option) => SED_OPTION.test(option))) {
      const isExtended = /[Er]/.test(letters) || options.includes('--regexp-extended');
      return sed(script, isExtended ? 'extended' : 'basic', text);
    }
    if (program === 'perl' && options.every((option) => PERL_OPTION.test(option)) && letters.includes('p'))
      return perl(script, letters.includes('0') && text !== '' ? [text] : linesOf(text));
  } catch (error) {
    if (!(error instanceof Unsupported)) throw error;
  }
  return null;
}

/** A script of substitutions alone, on each line or on the whole text. */
function perl(script: string, pieces: string[]): string {
  const reader = new Reader(script);
  const substitutions: ((text: string) => string)[] = [];
  for (reader.take(/^[\s;]*/); !reader.isDone; reader.take(/^[\s;]*/)) {
    if (!reader.take(/^s/)) throw new Unsupported();
    substitutions.push(readSubstitution(reader, 'perl'));
    if (reader.take(/^\s*[^\s;]/)) throw new Unsupported();
  }
  // Perl reads bytes, so a dot matches only a part of a character that is not ASCII.
  if (script.includes('.') && pieces.some((piece) => /\P{ASCII}/u.test(piece))) throw new Unsupported();
  return pieces.map((piece) => substitutions.reduce((text, substitute) => substitute(text), piece)).join('');
}
