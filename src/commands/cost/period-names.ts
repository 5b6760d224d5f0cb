// What a review calls its periods.
import type { PeriodDays } from './periods.js';

const MONTHS = [
  'January',
  'February',
  'March',
  'April',
  'May',
  'June',
  'July',
  'August',
  'September',
  'October',
  'November',
  'December',
];

export interface NamedPeriods {
  in_progress: boolean;
  totals: PeriodDays;
  previous: PeriodDays;
}

const yearOf = ({ from }: PeriodDays) => from.slice(0, 4);
const monthNumber = ({ from }: PeriodDays) => Number(from.slice(5, 7));
const monthName = (period: PeriodDays) => MONTHS[monthNumber(period) - 1] as string;
const quarterName = (period: PeriodDays) => `Q${Math.ceil(monthNumber(period) / 3)}`;

/** As in "November 2026". */
export function periodTitle(period: PeriodDays): string {
  switch (period.unit) {
    case 'month':
      return `${monthName(period)} ${yearOf(period)}`;
    case 'quarter':
      return `${quarterName(period)} ${yearOf(period)}`;
    case 'year':
      return yearOf(period);
    case 'days':
      return period.from === period.to ? period.from : `${period.from} to ${period.to}`;
  }
}

/** The earlier period in a sentence, as in "the same part of October". */
export function previousName({ in_progress, previous }: NamedPeriods): string {
  if (previous.unit === 'days') return `the period before (${periodTitle(previous)})`;
  const name = { month: monthName, quarter: quarterName, year: yearOf }[previous.unit](previous);
  return in_progress ? `the same part of ${name}` : name;
}

/** Short enough for the head of a column. */
export function columnName(report: NamedPeriods, which: 'totals' | 'previous'): string {
  const period = report[which];
  switch (period.unit) {
    case 'month':
      return monthName(period).slice(0, 3) + (report.in_progress ? ` 1-${Number(period.to.slice(8))}` : '');
    case 'quarter':
      return quarterName(period);
    case 'year':
      return yearOf(period);
    case 'days':
      return which === 'totals' ? 'This period' : 'Before';
  }
}
