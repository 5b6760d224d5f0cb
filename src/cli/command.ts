import { InvalidArgumentError, Option } from 'commander';
import { FORMATS } from '../output/render.js';
import type { Context } from './context.js';

/** The headings under which `--help` lists the commands, in its order. */
export const GROUPS = {
  incident: 'After an incident:',
  cost: 'Costs and habits:',
  team: 'For a team:',
  sql: 'Your own questions:',
  upkeep: 'Set-up and upkeep:',
} as const;

export interface CommandSpec {
  /** The name, with any arguments: `rewinds [id]`. */
  usage: string;
  summary: string;
  /** The job that the command is for. A sub-command has none. */
  group?: keyof typeof GROUPS;
  options: Option[];
  /** As `install` is to `recorder`. The command's own `run` is for when none of them is named. */
  subcommands?: CommandSpec[];
  /** Each without the leading `ccsleuth`. */
  examples: string[];
  /** Printed after a mistake in the options, in place of the usual pointer to --help. */
  usageHint?: string;
  /** Imports what it needs itself, so that no command pays for loading the others. */
  run(context: Context, ...args: (string | undefined)[]): Promise<void>;
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const SOURCE_OPTIONS = [
  new Option('--dir <path>', 'a config folder, a folder of transcripts or one file; repeatable').argParser(repeated),
  new Option('--demo', 'use the bundled synthetic samples').conflicts('dir'),
  new Option('--db <file>', 'the database to use'),
  new Option('--no-ingest', 'do not look for new transcripts first'),
  new Option('--prices <file>', 'add or override model prices'),
].map((option) => option.helpGroup('Data:'));

const filter = (flags: string, description: string) => new Option(flags, description).helpGroup('Filters:');

export const PROJECT_OPTION = filter('--project <name>', "a project folder's name or path");
export const SESSION_OPTION = filter('--session <id>', 'the start of a session id, or "last"');
export const MACHINE_OPTION = filter('--machine <name>', 'whose history: user@host, or the name given with --as');
/** Every filter but the dates. */
export const UNDATED_FILTER_OPTIONS = [PROJECT_OPTION, SESSION_OPTION, MACHINE_OPTION];
export const DATE_OPTIONS = [
  filter('--since <date>', 'from this date on: 2026-09-01, 2026-09, 7d, yesterday'),
  filter('--until <date>', 'up to and including this date'),
];
export const FILTER_OPTIONS = [...DATE_OPTIONS, ...UNDATED_FILTER_OPTIONS];

export const outputOptions = (formats: readonly string[] = FORMATS): Option[] =>
  [
    new Option('--format <format>', 'how to print').choices(formats),
    new Option('--json', 'short for --format json').conflicts('format'),
    new Option('--out <file>', 'write to a file instead of stdout'),
    new Option('--timezone <zone>', 'where days are cut, such as Asia/Tokyo'),
    new Option('--show-secrets', 'do not mask keys, tokens and passwords'),
  ].map((option) => option.helpGroup('Output:'));

/** What every report over a range of history takes. */
export const REPORT_OPTIONS = [...FILTER_OPTIONS, ...SOURCE_OPTIONS, ...outputOptions()];

export const SESSION_REPORT_OPTIONS = [...UNDATED_FILTER_OPTIONS, ...SOURCE_OPTIONS, ...outputOptions()];

/** A command that does not read the archive still accepts the data options, which an alias or a script adds to all. */
export const UNUSED_SOURCE_OPTIONS = SOURCE_OPTIONS.map(({ flags, long }) =>
  (long === '--dir' ? new Option(flags).argParser(repeated) : new Option(flags)).hideHelp(),
);

/** For commands that read no data. */
export const OFFLINE_OPTIONS = [...UNUSED_SOURCE_OPTIONS, ...outputOptions()];

/** For a command that calls `context.confirm`. */
export const YES_OPTION = new Option('-y, --yes', 'do not ask');

export const AS_OPTION = new Option(
  '--as <name>',
  'label what is read as this machine; by default user@host',
).argParser((name) => {
  if (!/^[^\p{C}]{1,100}$/u.test(name.trim()))
    throw new InvalidArgumentError('It must be 1 to 100 printable characters.');
  return name.trim();
});

export const checkOption = (when: string): Option => new Option('--check', `exit with 3 ${when}`);

export const limitOption = (what: string): Option =>
  new Option('--limit <n>', `show only the newest n ${what}; 0 for all`).argParser((text) => {
    if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
    return Number(text);
  });
