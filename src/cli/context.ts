// What a command is given: its options, the archive, and a way to print.
import type { Database } from '../archive/connect.js';
import { hasSessions } from '../archive/families.js';
import type { Update } from '../archive/ingest/update.js';
import { findProject, findSession } from '../archive/lookup.js';
import { Archive, type Filter, NO_FILTER } from '../archive/queries.js';
import { Failure, UsageError } from '../failure.js';
import { folderPath } from '../model/paths.js';
import type { Period } from '../model/time/period.js';
import { Zone } from '../model/time/zone.js';
import { type Format, type Presentation, render } from '../output/render.js';
import { mask } from '../output/secrets.js';
import type { Screen } from '../output/terminal.js';
import { findMachine } from './machines.js';
import { refuseToOverwrite, writeOutFile } from './out-file.js';
import { absolute, type PlaceOptions, type Places, placesOf } from './places.js';
import { openForRefresh, type Refresher } from './refresh.js';

export interface Options extends PlaceOptions {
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
  private db: Database | undefined;

  constructor(readonly options: Options) {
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
    const refresher = await openForRefresh(this.places, this.options.ingest !== false, this.options.as);
    this.db = refresher.db;
    return refresher;
  }

  private filtered(db: Database, dates: Dates): Archive {
    const archive = new Archive(db, { ...NO_FILTER, ...dates }, (ts) => this.zone.day(ts));
    const { project, session, machine, check } = this.options;
    // A script must not take "no data" for "nothing unsafe".
    if (check && !hasSessions(archive.db)) throw new Failure('There is nothing to check.');
    if (machine !== undefined) archive.filter.machine = findMachine(archive, machine);
    if (project !== undefined)
      archive.filter.project = findProject(archive, /^[.~]/.test(project) ? absolute(project) : project);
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
    this.db?.close();
  }
}
