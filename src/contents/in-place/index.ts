// Works out what `sed -i` or `perl -pi` made of a text. The script is interpreted here, and no program is run.
import { parseSed } from '../../effects/programs/sed-script.js';
import { linesOf } from '../text/lines.js';
import { Unsupported } from './regex.js';
import { sed } from './sed.js';
import { substituter } from './substitution.js';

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
  const substitutions = parseSed(script).map((command, index, all) => {
    const isEnded = command.separator.includes(';') || index === all.length - 1;
    if (command.isOdd || command.negated || command.addresses.length > 0 || !isEnded) throw new Unsupported();
    return substituter(command, 'perl');
  });
  // Perl reads bytes, so a dot matches only a part of a character that is not ASCII.
  if (script.includes('.') && pieces.some((piece) => /\P{ASCII}/u.test(piece))) throw new Unsupported();
  return pieces.map((piece) => substitutions.reduce((text, substitute) => substitute(text), piece)).join('');
}
