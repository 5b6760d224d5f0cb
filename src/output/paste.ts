// Commands for the reader to paste. Their arguments come from transcripts, so each must stay one harmless word.
import { MASK, WITHHELD_COMMAND } from './secrets.js';

type Argument = string | number | readonly string[];

const NEEDS_NO_QUOTES = /^(?!=)[\p{L}\p{N}_./:=+-]+$/u;
/** Characters that a screen would not show as they are, a backtick, and PowerShell's curly quotes. */
const NEEDS_ESCAPE = /[\p{C}\p{Zl}\p{Zp}`\u2018-\u201e]/u;
const SPECIAL_IN_DOUBLE_QUOTES = /["$\\!]/;
const ENDS_IN_OPTION = /\s--?[A-Za-z][\w-]*[ =]$/;
const END_OF_OPTIONS = /\s--\s/;

/**
 * One word for Bash or zsh. PowerShell reads the first three forms the same way, and runs nothing of the last.
 * The usual `'\''` is not used, because in PowerShell it would end the quotes.
 */
export function quoted(word: string): string {
  if (NEEDS_NO_QUOTES.test(word)) return word;
  if (!NEEDS_ESCAPE.test(word)) {
    if (!word.includes("'")) return `'${word}'`;
    if (!SPECIAL_IN_DOUBLE_QUOTES.test(word)) return `"${word}"`;
  }
  const escaped = [...word].map((character) =>
    NEEDS_ESCAPE.test(character) || character === "'" || character === '\\' ? asBytes(character) : character,
  );
  return `$'${escaped.join('')}'`;
}

const asBytes = (character: string) => Buffer.from(character).toString('hex').replace(/../g, '\\x$&');

/**
 * Builds a command from a template: paste`git restore -p -- ${path}`. Every value is quoted, and a list gives one word
 * for each item. Write an operand before the options or after `--`; a value that follows an option is taken as its value.
 * When masking has changed a value, the result is a comment that says how to get the real command.
 */
export function paste(template: TemplateStringsArray, ...values: Argument[]): string {
  const parts = values.map((value, index) => ({
    before: template[index] as string,
    words: [value].flat().map(String),
    isOperand: !ENDS_IN_OPTION.test(template[index] as string),
  }));
  if (parts.some(({ words }) => words.some((word) => word.includes(MASK)))) return WITHHELD_COMMAND;

  // An operand that starts with a dash would be read as an option, unless it comes after `--`.
  const looksLikeOption = parts.some(({ words, isOperand }) => isOperand && words.some((word) => word.startsWith('-')));
  const movesOperands = looksLikeOption && !template.some((text) => END_OF_OPTIONS.test(text));
  let command = '';
  let operands = '';
  for (const { before, words, isOperand } of parts) {
    const text = words.map(quoted).join(' ');
    if (movesOperands && isOperand) {
      command += before.trimEnd();
      operands += ` ${text}`;
    } else {
      command += before + text;
    }
  }
  return `${command}${template.at(-1)}${movesOperands ? ` --${operands}` : ''}`;
}
