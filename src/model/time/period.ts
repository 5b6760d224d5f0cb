// Dates as people type them.
import { TZDate } from '@date-fns/tz';
import { add } from 'date-fns/add';
import { isExists } from 'date-fns/isExists';
import { startOfDay } from 'date-fns/startOfDay';
import { UsageError } from '../../failure.js';

/** ISO times in UTC; `end` is exclusive. A point in time has both the same. */
export interface Period {
  start: string;
  end: string;
}

const UNITS = { min: 'minutes', h: 'hours', d: 'days', w: 'weeks', mo: 'months', y: 'years' } as const;
const AGO = /^(\d{1,4}) ?(min|mo|h|d|w|y)(?:utes?|nths?|ours?|ays?|eeks?|ears?|s)?(?: ago)?$/;
const YEAR_FIRST = /^(\d{4})[-/.年](\d\d?)(?:月|[-/.月](\d\d?)日?(?:[t ](\d\d?):(\d\d)(?::(\d\d))?)?)?$/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/;
const WITH_OFFSET = /^\d{4}-\d\d-\d\dt[\d:.]+(?:z|[+-]\d\d:?\d\d)$/;
const EXAMPLES = 'Write it as 2026-09-01, 2026-09, 7d or yesterday.';

/** Calls are counted by the minute, so a finer bound would cut reports in different places. */
const toMinute = (date: Date) => new Date(Math.floor(+date / 60_000) * 60_000).toISOString();

/** `option` is named in the message when the text is refused. */
export function parsePeriod(text: string, option: string, zone: string, now = new Date()): Period {
  const typed = text.normalize('NFKC').trim().toLowerCase();
  const refuse = (reason: string) => new UsageError(`${option} "${text}": ${reason}`);
  const span = (start: Date, length: Parameters<typeof add>[1]): Period => ({
    start: toMinute(start),
    end: toMinute(add(start, length)),
  });
  const calendar = ([year = 0, month = 0, day, hour, minute = 0, second = 0]: (number | undefined)[]): Period => {
    if (!isExists(year, month - 1, day ?? 1) || (hour ?? 0) > 23 || minute > 59 || second > 59) {
      throw refuse('there is no such date.');
    }
    const start = new TZDate(year, month - 1, day ?? 1, hour ?? 0, minute, second, zone);
    return span(start, hour === undefined ? { [day === undefined ? 'months' : 'days']: 1 } : {});
  };
  const numbers = (match: RegExpExecArray) =>
    match.slice(1).map((part) => (part === undefined ? undefined : Number(part)));

  const here = new TZDate(now, zone);
  if (typed === 'today') return span(startOfDay(here), { days: 1 });
  if (typed === 'yesterday') return span(add(startOfDay(here), { days: -1 }), { days: 1 });
  const ago = AGO.exec(typed);
  if (ago) return span(add(here, { [UNITS[ago[2] as keyof typeof UNITS]]: -Number(ago[1]) }), {});
  if (WITH_OFFSET.test(typed) && Date.parse(typed.toUpperCase())) return span(new Date(typed.toUpperCase()), {});
  const yearFirst = YEAR_FIRST.exec(typed) ?? COMPACT.exec(typed);
  if (yearFirst) return calendar(numbers(yearFirst));

  const yearLast = YEAR_LAST.exec(typed);
  if (yearLast) {
    const [a = 0, b = 0, year] = numbers(yearLast);
    if (a > 12 || b > 12 || a === b) return calendar([year, Math.min(a, b), Math.max(a, b)]);
    const iso = (month: number, day: number) =>
      [year, month, day].map((part) => String(part).padStart(2, '0')).join('-');
    throw refuse(`ambiguous, since the day or the month may come first. Write ${iso(a, b)} or ${iso(b, a)}.`);
  }
  if (/^\d+ ?m$/.test(typed)) throw refuse('ambiguous, since m may be minutes or months. Write min or mo.');
  if (/^(?:\d{6}|\d\d?[-/.]\d\d?(?:[-/.]\d\d?)?)$/.test(typed))
    throw refuse(`ambiguous without a four-digit year. ${EXAMPLES}`);
  throw refuse(`not a date. ${EXAMPLES}`);
}
