// A traceback names the lines that were running when a Python script ended. Those statements are marked before the
// script is translated, so that the evaluator stops where the script did.
import type { Part } from './parts.js';

/** With any of these, a script can print a traceback and go on. */
export const MAY_OUTLIVE_ERROR = /\b(?:except|finally|atexit|threading|multiprocessing|concurrent)\b/;

const STATEMENT_LISTS = ['Script', 'Body', 'StatementGroup'];
const REPEATING = ['ForStatement', 'WhileStatement'];

/** The statements that hold a line, from the outermost to the innermost. Null if it holds several side by side. */
function statementsOn(script: Part, start: number, end: number): Part[] | null {
  const found: Part[] = [];
  let parts = script.parts;
  for (;;) {
    const [statement, another] = parts.filter(
      ({ kind, from, text }) => kind !== ':' && from < end && start < from + text.trimEnd().length,
    );
    if (!statement) return found;
    if (another || statement.kind === 'StatementGroup') return null;
    found.push(statement);
    const inner = statement.kind === 'DecoratedStatement' ? (statement.parts.at(-1)?.parts ?? []) : statement.parts;
    // A body that begins on the line itself leaves open whether the head or the body failed.
    parts = inner
      .filter(({ kind, from }) => STATEMENT_LISTS.includes(kind) && from < start)
      .flatMap((body) => body.parts);
  }
}

/** Whether the lines could be found. If not, nothing is marked. */
export function markTraceback(script: Part, lines: number[]): boolean {
  const starts = [0, ...[...script.text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const frames = lines.map(
    (line) => statementsOn(script, starts[line - 1] ?? Infinity, starts[line] ?? Infinity) ?? [],
  );
  const [outermost] = frames[0] ?? [];
  if (!outermost || frames.some((statements) => statements.length === 0)) return false;

  let mayRepeat = false;
  for (const [depth, statements] of frames.entries()) {
    const statement = statements.at(-1) as Part;
    mayRepeat ||= statements.some(({ kind }) => REPEATING.includes(kind)) || /\b(?:for|map)\b/.test(statement.text);
    statement.frames = [...(statement.frames ?? []), { depth, isLast: depth === frames.length - 1, mayRepeat }];
  }
  outermost.endsScript = true;
  return true;
}
