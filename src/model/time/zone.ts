import { tzOffset } from '@date-fns/tz/tzOffset';
import { UsageError } from '../../failure.js';

const DAY_MS = 24 * 3600 * 1000;

/** Turns UTC times into the user's days and clock times. */
export class Zone {
  readonly name: string;
  /** By UTC day; null on a day when the clocks change. */
  private readonly offsets = new Map<string, number | null>();

  constructor(name?: string) {
    try {
      this.name = new Intl.DateTimeFormat('en-US', { timeZone: name }).resolvedOptions().timeZone ?? 'UTC';
    } catch {
      throw new UsageError(`Unknown time zone "${name}". Give one such as Europe/Berlin, America/Los_Angeles or UTC.`);
    }
    // An empty TZ variable gives this name, which is then refused as input.
    if (this.name === 'Etc/Unknown') this.name = 'UTC';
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
      const [first, last] = [start, start + DAY_MS].map((ms) => tzOffset(this.name, new Date(ms)));
      minutes = first === last ? (first as number) : null;
      this.offsets.set(day, minutes);
    }
    if (minutes === 0) return ts;
    const ms = Date.parse(ts);
    if (Number.isNaN(ms)) return '';
    return new Date(ms + (minutes ?? tzOffset(this.name, new Date(ms))) * 60_000).toISOString();
  }
}

/** The Monday of a day's week. */
export function weekOf(day: string): string {
  const date = new Date(day);
  return new Date(date.getTime() - ((date.getUTCDay() + 6) % 7) * DAY_MS).toISOString().slice(0, 10);
}
