// Secrets that are given to a program. A command may stand anywhere: in a sentence, in a string, in a heredoc. So the
// shell parser is started at each name of such a program, and reads one statement from there.
import type { Command, Statement, Word } from 'unbash';
import { SECRET_USES, type SecretUse } from './programs.js';
import { matchAt, matchesOf, type TextSpan } from './span.js';
import { isReference, valueEnd } from './values.js';

const PRINTERS = ['echo', 'printf', 'cat', 'yes', 'Write-Output'];
const PROGRAMS = [...new Set(SECRET_USES.flatMap((use) => use.programs))];
const nameAmong = (names: string[]) => `(?<![\\w.-])(?:${names.join('|')})(?:\\.exe)?(?![\\w./:-])`;
const PROGRAM = new RegExp(nameAmong(PROGRAMS));
const STATEMENT_START = new RegExp(`${nameAmong([...PROGRAMS, ...PRINTERS])}(?=[ \\t\\\\])`, 'g');

const FIRST_WINDOW = 128;
const LONGEST_STATEMENT = 32_768;
const MOST_OPEN_BRACKETS = 50;
/** How much may be parsed: this many times the text, and a fixed amount more. No real text comes near it. */
const MOST_PASSES = 6;
const ALWAYS_ALLOWED = 500_000;

/** Loaded late, since most runs print no command. */
const parser = () => require('unbash') as typeof import('unbash');

export function findInCommands(text: string): TextSpan[] {
  if (!PROGRAM.test(text)) return [];
  const secrets: TextSpan[] = [];
  const seen = new Set<number>();
  let allowance = MOST_PASSES * text.length + ALWAYS_ALLOWED;
  for (const { index: offset } of matchesOf(text, STATEMENT_START)) {
    if (seen.has(offset)) continue;
    const { source, pipelines } = statementAt(text, offset);
    allowance -= source.length;
    // What cannot be checked is not shown.
    if (allowance < 0 || pipelines === null) return [...secrets, { start: offset, end: text.length }];
    for (const pipeline of pipelines) {
      for (const word of pipeline.flatMap(wordsOf)) seen.add(offset + word.pos);
      for (const { start, end } of secretsOf(source, pipeline))
        secrets.push({ start: offset + start, end: offset + end });
    }
  }
  return secrets;
}

/** Parses more and more of the text, until the first statement ends before the parsed part does. */
function statementAt(text: string, offset: number): { source: string; pipelines: Command[][] | null } {
  for (let length = FIRST_WINDOW; ; length *= 4) {
    const source = text.slice(offset, offset + length);
    if (isSlowToParse(source)) return { source, pipelines: null };
    const [statement] = parser().parse(source).commands;
    const pipelines = statement ? pipelinesOf(statement.command) : [];
    const bodies = pipelines.flat().flatMap(heredocsOf);
    const end = bodies.reduce((last, body) => Math.max(last, body.end), statement?.end ?? 0);
    const isWhole = end < length - FIRST_WINDOW / 2 || source.length < length;
    if (isWhole || length >= LONGEST_STATEMENT) return { source, pipelines };
  }
}

/** The parser takes more than linear time over brackets that are never closed. */
function isSlowToParse(source: string): boolean {
  let open = 0;
  for (const { 0: sign } of matchesOf(source, /[(){}]/g)) {
    open = Math.max(0, open + (sign === '(' || sign === '{' ? 1 : -1));
    if (open > MOST_OPEN_BRACKETS) return true;
  }
  return false;
}

function pipelinesOf(node: Statement['command']): Command[][] {
  if (node.type === 'AndOr') return node.commands.flatMap(pipelinesOf);
  if (node.type === 'Pipeline') return [node.commands.filter((command) => command.type === 'Command')];
  return node.type === 'Command' ? [[node]] : [];
}

const wordsOf = ({ name, suffix }: Command): Word[] => [name, ...suffix].filter((item) => item?.type === 'Word');

const heredocsOf = ({ suffix }: Command): TextSpan[] =>
  suffix.flatMap((item) => (item.type === 'HereDoc' && item.body ? { start: item.body.pos, end: item.body.end } : []));

/** A program may come anywhere among the words, after `sudo`, `docker exec db` or the start of a sentence. */
function secretsOf(source: string, pipeline: Command[]): TextSpan[] {
  return pipeline.flatMap((command, position) => {
    const words = wordsOf(command);
    const names = words.map(({ text }) => text.slice(text.lastIndexOf('/') + 1).replace(/\.exe$/, ''));
    return SECRET_USES.flatMap((use) => {
      const index = names.findIndex((name) => use.programs.includes(name));
      if (index < 0) return [];
      const args = ownArguments(names[index] as string, words.slice(index + 1));
      if (use.when && !args.some(({ text }) => use.when?.includes(text))) return [];
      // `grep su` and `tee /etc/passwd` only mention a program.
      const readsSecret =
        use.stdin && (use.when || index === 0 || names[0] === 'sudo') && !words[index]?.text.startsWith('/etc');
      return [
        ...inArguments(source, args, use),
        ...(readsSecret ? inInput(source, command, pipeline[position - 1]) : []),
      ];
    });
  });
}

/** In `sshpass -p secret ssh -p 22`, the second `-p` belongs to the program that is run. */
function ownArguments(program: string, args: Word[]): Word[] {
  const inner = program === 'sshpass' ? args.findIndex(({ text }) => /^(?:ssh|scp|sftp|rsync)$/.test(text)) : -1;
  return inner < 0 ? args : args.slice(0, inner);
}

function inArguments(source: string, args: Word[], use: SecretUse): TextSpan[] {
  const values = args.flatMap((word, index): TextSpan[] => {
    const next = args[index + 1];
    if (use.options?.some((option) => isOption(word.text, option)))
      return next && !next.text.startsWith('-') ? [{ start: next.pos, end: next.end }] : [];
    const joined = [...(use.options ?? []), ...(use.joinedOptions ?? [])]
      .map((option) => (option.length === 2 ? option : `${option}=`))
      .find((start) => word.text.startsWith(start));
    // OpenSSL's long options have one dash, so `-key` is not `-k` and a value.
    return joined && !use.programs.includes('openssl') ? [{ start: word.pos + joined.length, end: word.end }] : [];
  });
  const last = args.at(-1);
  if (use.lastArgument && last && !last.text.startsWith('-') && !use.when?.includes(last.text))
    values.push({ start: last.pos, end: last.end });
  return values.flatMap((value) => (use.after ? partAfter(source, value, use.after) : literal(source, value)));
}

/** A short option may end a group, as in `curl -su`. */
const isOption = (word: string, option: string) => word === option || (option === '-u' && /^-[fsSLkvi]+u$/.test(word));

/** The word may run on past the end of a string that the whole command is in, and then the secret ends there. */
function literal(source: string, { start, end }: TextSpan): TextSpan[] {
  if (isReference(source, start) || /^(?:''|"")$/.test(source.slice(start, end))) return [];
  return [{ start, end: Math.min(end, valueEnd(source, start)) }];
}

function partAfter(source: string, { start, end }: TextSpan, sign: string): TextSpan[] {
  const word = source.slice(start, end);
  if (!word.includes(sign) || /^["']?(?:env|file|fd):/.test(word)) return [];
  const secret = { start: start + word.indexOf(sign) + 1, end };
  const quote = matchAt(/\\?["']/y, word, 0);
  const closing = quote ? source.indexOf(quote, secret.start) : -1;
  if (!quote || closing >= end) return literal(source, secret);
  return isReference(source, secret.start) ? [] : [{ start: secret.start, end: closing < 0 ? end : closing }];
}

/** What the command reads: its heredoc, its here-string, or what the command before it in the pipeline prints. */
function inInput(source: string, command: Command, previous: Command | undefined): TextSpan[] {
  const given = (reader: Command) => [
    ...heredocsOf(reader).map(({ start, end }) => ({ start, end: source[end - 1] === '\n' ? end - 1 : end })),
    ...reader.suffix.flatMap((item) =>
      item.type === 'HereString' && item.target
        ? literal(source, { start: item.target.pos, end: item.target.end })
        : [],
    ),
  ];
  const own = given(command).filter(({ start }) => !isReference(source, start));
  if (!previous) return own;
  const words = wordsOf(previous);
  const printer = words.findLastIndex(({ text }) => PRINTERS.includes(text));
  if (printer < 0) return own;
  if (words[printer]?.text === 'cat') return [...own, ...given(previous)];
  const printed = words.slice(printer + 1).filter(({ text }) => !/^-[neE]+$|^["']?(?:%s|\\n)+["']?$/.test(text));
  return [...own, ...printed.flatMap(({ pos, end }) => literal(source, { start: pos, end }))];
}
