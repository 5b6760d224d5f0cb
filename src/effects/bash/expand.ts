// Turns words of the syntax tree into the (partly known) strings that a program receives.
import type { HereDoc, ParsedScript, Word, WordPart } from 'unbash';
import { type Shell, streamOf } from '../shell/state.js';
import { asGlob, bounded, GLOB, isKnown, UNKNOWN } from '../trace/text.js';
import { calculate, numberText } from './arithmetic.js';
import { expandFirstBraces } from './braces.js';
import { expandParameter, inherited, valuesOf } from './parameters.js';

/** Web frameworks name files `[id]`; as a wildcard that matches nothing, so the shell leaves it as it is. */
const ROUTE_PARAMETER = /^\[+(?:\.\.\.)?[A-Za-z_]{2,}\]+$/;
const ROUTE_FILE = /\](?:\/|\.(?:[jt]sx?|vue|astro|svelte)$)/;

/** Full expansion, as for a program's arguments: one word can give any number of fields. */
export function expandFields(shell: Shell, word: Word): string[] {
  const { parts } = word;
  if (!parts) return [withTilde(shell, word, word.value)];
  const choices = expandFirstBraces(word);
  if (choices) return choices.flatMap((choice) => shell.trace.budget.nested(() => expandFields(shell, choice)));

  const fields: string[] = [];
  let isOpen = false;
  const append = (texts: string[]): void => {
    texts.forEach((text, index) => {
      fields.push(bounded(isOpen && index === 0 ? fields.pop() + text : text));
      isOpen = true;
    });
  };
  for (const part of parts) {
    if (part.type === 'DoubleQuoted') {
      if (part.parts.length === 0) append(['']);
      for (const child of part.parts) append(quotedValues(shell, child));
    } else if (isSplit(part)) {
      // zsh splits a command's output into words, and keeps a variable's value whole.
      const isWhole = shell.isZsh && part.type !== 'CommandExpansion';
      const pieces = expandPart(shell, part, word).flatMap((value) => (isWhole ? value : splitFields(shell, value)));
      pieces.forEach((piece, index) => {
        if (index > 0) isOpen = false;
        if (piece) append([piece.includes(GLOB) ? piece : asGlob(piece)]);
      });
    } else append(expandPart(shell, part, word));
  }
  if (fields[0]) fields[0] = withTilde(shell, word, fields[0]);
  return fields;
}

/** Expansion without splitting, as in an assignment or a pattern. */
export function expandWord(shell: Shell, word: Word): string {
  return withTilde(shell, word, word.parts ? expandParts(shell, word.parts, word) : word.value);
}

export function expandParts(shell: Shell, parts: readonly WordPart[], word?: Word): string {
  return bounded(parts.map((part) => expandPart(shell, part, word).join(' ')).join(''));
}

export function expandHeredoc(shell: Shell, { body, delimiter, operator }: HereDoc): string {
  let text = body.text;
  if (body.parts) text = expandParts(shell, body.parts);
  else if (!delimiter?.quoted) text = text.replace(/\\(?:\n|([$`\\]))/g, '$1');
  if (operator === '<<-') text = text.replace(/^\t+/gm, '');
  if (text === body.text) shell.trace.literalTexts.add(text);
  return text;
}

function splitFields(shell: Shell, value: string): string[] {
  const separators = shell.assigned('IFS');
  // `IFS=$OLD_IFS` restores the usual ones.
  if (separators === undefined || !isKnown(separators)) return value.split(/[ \t\n]+/);
  return [...new Set(separators)].reduce(
    (pieces, separator) => pieces.flatMap((piece) => piece.split(separator)),
    [value],
  );
}

function isSplit({ type }: WordPart): boolean {
  return type === 'SimpleExpansion' || type === 'ParameterExpansion' || type === 'CommandExpansion';
}

function quotedValues(shell: Shell, part: WordPart): string[] {
  const values = expandPart(shell, part);
  const isList =
    part.text === '$@' || (part.type === 'ParameterExpansion' && (part.index?.text ?? part.parameter) === '@');
  return isList ? values : [values.join(' ')];
}

function expandPart(shell: Shell, part: WordPart, word?: Word): string[] {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [part.value];
    case 'DoubleQuoted':
    case 'LocaleString':
      return [expandParts(shell, part.parts)];
    case 'BraceExpansion':
      return [part.parts ? `{${expandParts(shell, part.parts)}}` : part.text];
    case 'Glob':
      return [ROUTE_PARAMETER.test(part.text) && ROUTE_FILE.test(word?.value ?? '') ? part.text : GLOB + part.text];
    case 'ExtendedGlob':
      return [`${part.operator}${GLOB}(${part.parts ? expandParts(shell, part.parts) : part.pattern})`];
    case 'SimpleExpansion': {
      const name = part.text.slice(1);
      const values = valuesOf(shell, name) ?? [inherited(name)];
      shell.trace.budget.spend(values[0]?.length);
      return name === '@' || name === '*' ? values : values.slice(0, 1);
    }
    case 'ParameterExpansion':
      return shell.trace.budget.nested(() => expandParameter(shell, part, (operand) => expandWord(shell, operand)));
    case 'ArithmeticExpansion':
      return [numberText(calculate(shell, part.expression, (parts) => expandParts(shell, parts)))];
    case 'CommandExpansion':
      return [withoutFinalNewlines(outputOf(shell, part.script))];
    case 'ProcessSubstitution':
      return [substituteProcess(shell, part.script, part.operator)];
  }
}

function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  return text.slice(0, end);
}

function outputOf(shell: Shell, script: ParsedScript | undefined, stdin = shell.stdin): string {
  return shell.capture((child) => {
    child.stdin = stdin;
    if (script) shell.interpreter.script(child, script);
    else shell.trace.opaque(shell.cwd, 'too-deep');
  }).text;
}

function substituteProcess(shell: Shell, script: ParsedScript | undefined, operator: '<' | '>'): string {
  const text = outputOf(shell, script, operator === '>' ? streamOf(UNKNOWN) : shell.stdin);
  return shell.trace.pipeHolding(text);
}

function withTilde(shell: Shell, word: Word, value: string): string {
  if (!word.text.startsWith('~')) return value;
  const slash = value.indexOf('/');
  const [user, rest] = slash < 0 ? [value.slice(1), ''] : [value.slice(1, slash), value.slice(slash)];
  const variable = user === '' ? 'HOME' : user === '+' ? 'PWD' : user === '-' ? 'OLDPWD' : null;
  return (variable ? (shell.lookUp(variable)?.[0] ?? UNKNOWN) : `/home/${user}`) + rest;
}
