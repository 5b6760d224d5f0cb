// Dates as people type them.
import { TZDate } from '@date-fns/tz';
import type { Duration } from 'date-fns';
import { add } from 'date-fns/add';
import { isValid } from 'date-fns/isValid';
import { parse } from 'date-fns/parse';
import { parseISO } from 'date-fns/parseISO';
import { startOfDay } from 'date-fns/startOfDay';
import { startOfMinute } from 'date-fns/startOfMinute';
import { UsageError } from '../../failure.js';
import { END_OF_TIME } from './bounds.js';

/** ISO times in UTC; `end` is exclusive. A point in time has both the same. */
export interface Period {
  start: string;
  end: string;
}

const A_MOMENT: Duration = {};
const A_DAY: Duration = { days: 1 };

/** In the notation of date-fns, each with the length of time that it names. */
const YEAR_FIRST_FORMS: [pattern: string, length: Duration][] = [
  ['yyyy', { years: 1 }],
  ['yyyy-M', { months: 1 }],
  ["yyyy-'q'Q", { months: 3 }],
  ['yyyy-M-d', A_DAY],
  ['yyyyMMdd', A_DAY],
  ['yyyy-M-d H:mm', A_MOMENT],
  ['yyyy-M-d H:mm:ss', A_MOMENT],
];

const UNIT_WORDS: [unit: keyof Duration, words: string[]][] = [
  ['minutes', ['min', 'mins', 'minute', 'minutes']],
  ['hours', ['h', 'hs', 'hour', 'hours']],
  ['days', ['d', 'ds', 'day', 'days']],
  ['weeks', ['w', 'ws', 'week', 'weeks']],
  ['months', ['mo', 'mos', 'month', 'months']],
  ['years', ['y', 'ys', 'year', 'years']],
];

const AGO = /^(?<amount>\d{1,4}) ?(?<word>[a-z]+)(?: ago)?$/;
const WITH_OFFSET = /^\d{4}-\d\d-\d\d [\d:.]+(?:z|[+-]\d\d:?\d\d)$/;
const YEAR_FIRST = /^(?:(?:19|20)\d\d|\d{4}-q?\d[-\d: ]*|\d{8})$/;
const YEAR_LAST = /^(?<first>\d\d?)-(?<second>\d\d?)-(?<year>\d{4})$/;
const WITHOUT_FULL_YEAR = /^(?:\d{4}|\d{6}|\d\d?-\d\d?(?:-\d\d?)?)$/;
const EXAMPLES = 'Write it as 2026-09-01, 2026-09, 2026-Q3, 7d or yesterday.';

/** `option` is named in the message when the text is refused. */
export function parsePeriod(text: string, option: string, zone: string, now = new Date()): Period {
  const read = readPeriod(plainSpelling(text), new TZDate(now, zone));
  if ('refusal' in read) throw new UsageError(`${option} "${text}": ${read.refusal}`);
  return read;
}

type Reading = Period | { refusal: string };

const NO_SUCH_DATE: Reading = { refusal: 'there is no such date.' };

/** In lower case, with hyphens between the parts of the date and a space before the time. */
function plainSpelling(text: string): string {
  const [date = '', ...time] = text
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .split(/(?<=[\d日])[t ](?=\d)/);
  return [date.replace(/[月日]$/, '').replace(/[/.年月]/g, '-'), ...time].join(' ');
}

function readPeriod(typed: string, now: TZDate): Reading {
  if (typed === 'today') return period(startOfDay(now), A_DAY);
  if (typed === 'yesterday') return period(add(startOfDay(now), { days: -1 }), A_DAY);
  if (WITH_OFFSET.test(typed)) {
    const moment = parseISO(typed.toUpperCase());
    return isValid(moment) ? period(moment, A_MOMENT) : NO_SUCH_DATE;
  }
  if (YEAR_FIRST.test(typed)) return readYearFirst(typed, now);

  const { first, second, year } = YEAR_LAST.exec(typed)?.groups ?? {};
  if (first && second) {
    const monthFirst = `${year}-${first.padStart(2, '0')}-${second.padStart(2, '0')}`;
    const dayFirst = `${year}-${second.padStart(2, '0')}-${first.padStart(2, '0')}`;
    if (Number(first) > 12) return readYearFirst(dayFirst, now);
    if (Number(second) > 12 || monthFirst === dayFirst) return readYearFirst(monthFirst, now);
    return { refusal: `ambiguous, since the day or the month may come first. Write ${monthFirst} or ${dayFirst}.` };
  }
  if (WITHOUT_FULL_YEAR.test(typed)) return { refusal: `ambiguous without a four-digit year. ${EXAMPLES}` };

  const { amount, word = '' } = AGO.exec(typed)?.groups ?? {};
  if (word === 'm') return { refusal: 'ambiguous, since m may be minutes or months. Write min or mo.' };
  const [unit] = UNIT_WORDS.find(([, words]) => words.includes(word)) ?? [];
  return unit ? period(add(now, { [unit]: -Number(amount) }), A_MOMENT) : { refusal: `not a date. ${EXAMPLES}` };
}

function readYearFirst(typed: string, now: TZDate): Reading {
  for (const [pattern, length] of YEAR_FIRST_FORMS) {
    // The result is in the same time zone as `now`.
    const start = parse(typed, pattern, now);
    if (isValid(start)) return period(start, length);
  }
  return NO_SUCH_DATE;
}

const period = (start: Date, length: Duration): Period => ({ start: bound(start), end: bound(add(start, length)) });

/** Calls are counted by the minute, so a finer bound would cut reports in different places. */
function bound(date: Date): string {
  // A year of five digits would sort first as text.
  if (date > new Date(END_OF_TIME)) return END_OF_TIME;
  return new Date(startOfMinute(date)).toISOString();
}
