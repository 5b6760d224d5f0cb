// What a command is given: its options, the archive, and a way to print.
import type { Database } from '../archive/database/connect.js';
import { hasSessions } from '../archive/families.js';
import type { Update } from '../archive/ingest/update.js';
import { findProject, findSession, narrowToProjectAndVisitors } from '../archive/lookup.js';
import { Archive, type Filter, NO_FILTER } from '../archive/queries.js';
import { Failure, UsageError } from '../failure.js';
import { folderPath } from '../model/paths.js';
import type { Period } from '../model/time/period.js';
import { Zone } from '../model/time/zone.js';
import { type Format, type Presentation, render } from '../output/formats/render.js';
import type { Screen } from '../output/formats/terminal.js';
import { mask } from '../output/secrets.js';
import { type PriceList, type Pricing, pricesOrNone } from '../prices/index.js';
import { KeptFiles } from '../sources/kept/places.js';
import { findMachine } from './machines.js';
import { refuseToOverwrite, writeOutFile } from './out-file.js';
import { absolute, type PlaceOptions, type Places, placesOf } from './places.js';
import { openForRefresh, type Refresher } from './refresh.js';
import { warn } from './stderr.js';

export interface CommandOptions extends PlaceOptions {
  ingest?: boolean;
  since?: string;
  until?: string;
  project?: string;
  session?: string;
  machine?: string;
  as?: string;
  yes?: boolean;
  format?: Format | 'html';
  json?: boolean;
  out?: string;
  timezone?: string;
  showSecrets?: boolean;
  check?: boolean;
  limit?: number;
  /** A command's own options. */
  [name: string]: unknown;
}

type Dates = Pick<Filter, 'since' | 'until'>;

export const EXIT = { failure: 1, usage: 2, unsafe: 3 } as const;
const DEFAULT_WIDTH = 80;
const NARROWEST = 20;

export class Context {
  readonly places: Places;
  readonly zone: Zone;
  readonly format: Format | 'html';
  /** The folder that ccsleuth runs in, spelled as transcripts' paths are. */
  readonly cwd = folderPath(process.cwd());
  private refresher: Refresher | undefined;
  private pricing: Pricing | undefined;

  constructor(
    readonly options: CommandOptions,
    private readonly mustStore = false,
    /** Whether --project takes in sessions that started elsewhere. Their cost must not count in two projects. */
    private readonly countsVisitors = false,
  ) {
    this.places = placesOf(options);
    this.zone = new Zone(options.timezone);
    this.format = options.json ? 'json' : (options.format ?? 'table');
    if (options.out !== undefined) refuseToOverwrite(absolute(options.out), this.places);
  }

  /** Brings the database up to date, and opens it under the user's filter. */
  async open(): Promise<{ archive: Archive; update: Update }> {
    const dates = await this.dates();
    const { db, refresh } = await this.connect();
    const update = await refresh();
    return { archive: this.filtered(db, dates), update };
  }

  /**
   * For a report that looks at nothing before --since. It need not wait for older sessions, which are read after it
   * has printed.
   */
  async reportEarly(report: (archive: Archive) => Promise<void>): Promise<void> {
    const dates = await this.dates();
    const { db, refresh } = await this.connect();
    // What a short name or id stands for depends on the whole history.
    const namesSomething = (this.options.project ?? this.options.session ?? this.options.machine) !== undefined;
    const { isPartial } = await refresh(namesSomething ? undefined : (dates.since ?? undefined));
    await report(this.filtered(db, dates));
    if (isPartial) await refresh();
  }

  private async dates(): Promise<Dates> {
    const since = (await this.period('since'))?.start ?? null;
    const until = (await this.period('until'))?.end ?? null;
    if (since && until && since >= until) throw new UsageError('--since is later than --until.');
    return { since, until };
  }

  private async connect(): Promise<Refresher> {
    const { ingest = true, as: machine } = this.options;
    const { places, mustStore } = this;
    const isQuiet = this.options.quiet === true;
    this.refresher = await openForRefresh(places, {
      ingest,
      machine,
      prices: this.pricesToStore(),
      mustStore,
      isQuiet,
    });
    return this.refresher;
  }

  /** For updating the archive, which a bad price file must not stop. Every turn is then unpriced. */
  pricesToStore(): PriceList {
    this.pricing ??= pricesOrNone(this.places.prices);
    return this.pricing.prices;
  }

  /** For an answer in dollars. It fails on a bad price file, so call it after `open` has read the new transcripts. */
  requirePrices(): PriceList {
    const prices = this.pricesToStore();
    if (this.pricing?.problem) throw this.pricing.problem;
    return prices;
  }

  /** For a command that has answered in spite of a bad price file. */
  warnOfPrices(): void {
    const problem = this.pricing?.problem;
    if (problem) warn(`${problem.message}\nUntil it is put right, every turn is unpriced. Nothing else is affected.`);
  }

  private filtered(db: Database, dates: Dates): Archive {
    const kept = new KeptFiles(this.places.data);
    const archive = new Archive(db, { ...NO_FILTER, ...dates }, (ts) => this.zone.day(ts), kept);
    const { project, session, machine, check } = this.options;
    // A script must not take "no data" for "nothing unsafe".
    if (check && !hasSessions(archive.db)) throw new Failure('There is nothing to check.');
    if (machine !== undefined) archive.filter.machine = findMachine(archive, machine);
    if (project !== undefined) {
      const typed = /^[.~]/.test(project) ? absolute(project) : project;
      if (this.countsVisitors) narrowToProjectAndVisitors(archive, typed);
      else archive.filter.project = findProject(archive, typed);
    }
    if (session !== undefined) archive.filter.session = findSession(archive, session, this.cwd).session_id;
    return archive;
  }

  /** The date that the option was given, if any. */
  async period(option: string): Promise<Period | undefined> {
    const text = this.options[option];
    if (typeof text !== 'string') return undefined;
    return (await import('../model/time/period.js')).parsePeriod(text, `--${option}`, this.zone.name);
  }

  /** How many rows to show: machine formats get all unless --limit says otherwise. */
  limit(forPeople: number): number {
    return (this.options.limit ?? (this.format === 'json' || this.format === 'csv' ? 0 : forPeople)) || Infinity;
  }

  masked<Data>(data: Data): Data {
    return this.options.showSecrets ? data : mask(data);
  }

  screen(): Screen {
    const onTerminal = Boolean(process.stdout.isTTY) && !this.options.out;
    const columns = (onTerminal && process.stdout.columns) || Number(process.env.COLUMNS) || DEFAULT_WIDTH;
    return {
      width: Math.max(NARROWEST, columns),
      colour: onTerminal && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
    };
  }

  async print<Data extends object>(data: Data, presentation: Presentation<Data>): Promise<void> {
    this.write(await render(this.masked(data), presentation, this.format, this.screen(), this.zone));
  }

  /** To --out or stdout, exactly as given. */
  write(content: string | Uint8Array): void {
    if (this.options.out === undefined) process.stdout.write(content);
    else writeOutFile(absolute(this.options.out), content);
  }

  /** Asks a yes-or-no question on stderr, unless --yes has answered it. `details` are the lines shown above it. */
  async confirm(question: string, details: string[] = []): Promise<boolean> {
    return this.options.yes || (await import('./confirm.js')).confirm(question, details);
  }

  /** Sets the exit code that --check asks for. */
  check(unsafe: boolean): void {
    if (unsafe && this.options.check) process.exitCode = EXIT.unsafe;
  }

  close(): void {
    this.refresher?.close();
  }
}
