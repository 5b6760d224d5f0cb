import { tzOffset } from '@date-fns/tz/tzOffset';
import { UsageError } from '../../failure.js';
import { DAY_MS } from './bounds.js';

/** Turns UTC times into the user's days and clock times. */
export class Zone {
  /** Undefined for the system's zone, until its name is needed: Intl takes a tenth of a short run to start. */
  private knownName: string | undefined;
  private readonly minutesAhead: (date: Date) => number;
  /** By UTC day; null on a day when the clocks change. */
  private readonly offsets = new Map<string, number | null>();

  constructor(name?: string) {
    // Date follows a rule such as TZ=JST-9 and Intl does not, so the two would cut days in different places.
    const isSystemZone = name === undefined && !/\d/.test(process.env.TZ ?? '');
    const known = isSystemZone ? undefined : fullName(name);
    this.knownName = known;
    this.minutesAhead = known ? (date) => tzOffset(known, date) : (date) => -date.getTimezoneOffset();
  }

  get name(): string {
    this.knownName ??= fullName(undefined);
    return this.knownName;
  }

  /** As `2026-09-01`. */
  day(ts: string): string {
    return this.local(ts).slice(0, 10);
  }

  /** As `2026-09-01 14:30`. */
  minute(ts: string): string {
    return this.local(ts).slice(0, 16).replace('T', ' ');
  }

  private local(ts: string): string {
    const day = ts.slice(0, 10);
    let minutes = this.offsets.get(day);
    if (minutes === undefined) {
      const start = Date.parse(day);
      const [first, last] = [start, start + DAY_MS].map((ms) => this.minutesAhead(new Date(ms)));
      minutes = first === last ? (first as number) : null;
      this.offsets.set(day, minutes);
    }
    if (minutes === 0) return ts;
    const ms = Date.parse(ts);
    if (Number.isNaN(ms)) return '';
    return new Date(ms + (minutes ?? this.minutesAhead(new Date(ms))) * 60_000).toISOString();
  }
}

/** Without a name, that of the system's zone. */
function fullName(name: string | undefined): string {
  try {
    const { timeZone = 'UTC' } = new Intl.DateTimeFormat('en-US', { timeZone: name }).resolvedOptions();
    // An empty TZ variable gives this name, which would then be refused as input.
    return timeZone === 'Etc/Unknown' ? 'UTC' : timeZone;
  } catch {
    throw new UsageError(`Unknown time zone "${name}". Give one such as Europe/Berlin, America/Los_Angeles or UTC.`);
  }
}

/** The Monday of a day's week. */
export function weekOf(day: string): string {
  const date = new Date(day);
  return new Date(date.getTime() - ((date.getUTCDay() + 6) % 7) * DAY_MS).toISOString().slice(0, 10);
}
