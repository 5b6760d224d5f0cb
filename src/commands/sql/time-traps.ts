// Times are stored as text, such as 2026-09-01T10:00:00.000Z. SQLite compares that with its own forms of a time letter
// by letter, and gives a wrong answer with no error. This finds the comparisons where that happens.
import { LITERALS_AND_COMMENTS } from '../../archive/filters.js';

// A query is boiled down to its operators and these words, each of which stands for a form of value.
const STORED = '§stored';
/** With a space between the day and the time, where the stored form has a T. */
const SPACED = '§spaced';
const DAY = '§day';
const NUMBER = '§number';
const OTHER = '§other';

const FORM_OF_FUNCTION = new Map([
  ['datetime', SPACED],
  ['date', DAY],
  ['unixepoch', NUMBER],
  ['julianday', NUMBER],
]);
/** These give a value in the form of their first argument. A literal's form is also that of a `strftime` format. */
const PASSES_ON = new Set(['', 'min', 'max', 'coalesce', 'ifnull', 'lag', 'lead', 'strftime']);
const KEYWORD = /^(?:and|or|not|between|where|on|having|when|then|else|select|as|in|from|join|by)$/;

function formOfText(value: string): string {
  if (/^(?:\d{4}-\d\d-\d\d|%Y-%m-%d|%F) [\d%]/.test(value)) return SPACED;
  if (/^(?:\d{4}-\d\d-\d\d|%Y-%m-%d|%F)$/.test(value)) return DAY;
  return value === '%s' ? NUMBER : OTHER;
}

function withForms(sql: string, parameters: Record<string, unknown>): string {
  const unquoted = sql.replace(LITERALS_AND_COMMENTS, (part) => {
    if (part.startsWith("'")) return ` ${formOfText(part.slice(1, -1))} `;
    return /^["`[]\w+.$/.test(part) ? part.slice(1, -1) : ' ';
  });
  return unquoted
    .replace(/[:@$](\w+)/g, (_, name) => formOfText(String(parameters[name])))
    .toLowerCase()
    .replace(/\b(?:\w+\.)?(?:ts|\w+_ts|\w+_at)\b/g, STORED)
    .replace(/\bcurrent_timestamp\b/g, SPACED)
    .replace(/\bcurrent_date\b/g, DAY)
    .replace(/\s+/g, ' ');
}

/** What a call, or what stands in plain brackets, comes to. */
function formOfCall(name: string, inside: string): string {
  if (KEYWORD.test(name)) return `${name} ${formOfCall('', inside)}`;
  const first = /^ ?(?:select )?(§\w+) ?(?:,|$|from )/.exec(inside.replace(/ +/g, ' '))?.[1];
  return FORM_OF_FUNCTION.get(name) ?? (PASSES_ON.has(name) && first ? first : OTHER);
}

/** The text inside each pair of brackets, and outside them all, with the calls in it replaced by their forms. */
function levelsOf(code: string): string[] {
  const levels: string[] = [];
  const open = [{ name: '', text: '' }];
  for (const [, name = '', bracket, other = ''] of code.matchAll(/(\w*) ?(\()|(\w+|.)/g)) {
    if (bracket) open.push({ name, text: '' });
    else if (other === ')' && open.length > 1) {
      const closed = open.pop() as (typeof open)[number];
      levels.push(closed.text);
      (open.at(-1) as typeof closed).text += ` ${formOfCall(closed.name, closed.text)} `;
    } else (open.at(-1) as (typeof open)[number]).text += other;
  }
  return [...levels, ...open.map(({ text }) => text)].map((text) => text.replace(/ +/g, ' '));
}

/** As in `WITH cut AS (SELECT datetime('now') AS at)`, where `at` then has that form. */
function withAliasesResolved(code: string): string {
  const aliases = levelsOf(code).flatMap((level) => [...level.matchAll(new RegExp(`${SPACED} as (\\w+)`, 'g'))]);
  const names = new Set(aliases.map(([, name]) => name));
  return code.replace(/(?<![§\w])(?:\w+\.)?(\w+)\b(?! ?\()/g, (word, name) => (names.has(name) ? SPACED : word));
}

/** Matches a stored time and `form` around an operator, in either order, or `form` as the end of a range. */
function comparison(form: string, operators: string, mirrored: string): RegExp {
  const range = `${STORED} (?:not )?between \\S+ and ${form}`;
  return new RegExp(
    `(?:${STORED} ?(?:${operators}) ?${form}|${form} ?(?:${mirrored}) ?${STORED}|${range})(?! ?\\|\\|)`,
  );
}

const ANY = '[<>]=?|==?|!=|<>|(?:not )?between';

const TRAPS = [
  {
    pattern: comparison(SPACED, ANY, ANY),
    warning:
      'with one that has a space for the T, as datetime() gives. On that day, every stored time counts as later. ' +
      "Put datetime() around both sides, as in datetime(ts) < datetime('now', '-1 day').",
  },
  {
    pattern: comparison(DAY, '<=|>|==?|!=|<>', '>=|<|==?|!=|<>'),
    warning:
      'with a bare day. Every stored time on that day counts as later, and none as equal. ' +
      'To compare days, write date(ts), or local_day(ts) for your time zone.',
  },
  {
    pattern: comparison(NUMBER, ANY, ANY),
    warning: 'with a number. Convert both sides, as in unixepoch(ts) > unixepoch() - 3600.',
  },
];

/** A warning for each way in which the query compares times wrongly. */
export function timeTraps(sql: string, parameters: Record<string, unknown>): string[] {
  const levels = levelsOf(withAliasesResolved(withForms(sql, parameters)));
  return TRAPS.filter(({ pattern }) => levels.some((level) => pattern.test(level))).map(
    ({ warning }) =>
      `Warning: the result may be wrong. The query compares a time that is stored as text, such as 2026-09-01T10:00:00.000Z, ${warning}`,
  );
}
