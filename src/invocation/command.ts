import { InvalidArgumentError, Option } from 'commander';
import { FORMATS } from '../output/formats/render.js';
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
  /** Its purpose is to change the database, so it refuses one that is read-only. The others work on a copy. */
  mustStore?: true;
  /** Imports what it needs itself, so that no command pays for loading the others. */
  run(context: Context, ...args: (string | undefined)[]): Promise<void>;
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const PRICES_OPTION = new Option('--prices <file>', 'add or change the prices of models');

export const SOURCE_OPTIONS = [
  new Option('--dir <path>', 'read transcripts from this folder or file, not ~/.claude; can be repeated').argParser(
    repeated,
  ),
  new Option('--demo', 'read the made-up samples that come with ccsleuth').conflicts('dir'),
  new Option('--db <file>', 'keep what is read in this SQLite file'),
  new Option('--no-ingest', 'use what is stored, without reading new transcripts'),
  PRICES_OPTION,
].map((option) => option.helpGroup('What to read:'));

const filter = (flags: string, description: string) => new Option(flags, description).helpGroup('Filters:');

export const PROJECT_OPTION = filter('--project <name>', "only this project, by its folder's name or path");
const SESSION_OPTION = filter('--session <id>', 'only this session, by the start of its id or "last"');
const MACHINE_OPTION = filter('--machine <name>', 'only this machine: user@host, or a name given with --as');
/** Every filter but the dates. */
export const UNDATED_FILTER_OPTIONS = [PROJECT_OPTION, SESSION_OPTION, MACHINE_OPTION];
export const DATE_OPTIONS = [
  filter('--since <date>', 'from this date on, such as 2026-09-01, 2026-09, 7d or yesterday'),
  filter('--until <date>', 'up to and including this date'),
];
export const FILTER_OPTIONS = [...DATE_OPTIONS, ...UNDATED_FILTER_OPTIONS];

export const outputOptions = (formats: readonly string[] = FORMATS): Option[] =>
  [
    new Option('--format <format>', 'how to print the result').choices(formats),
    new Option('--json', 'the same as --format json').conflicts('format'),
    new Option('--out <file>', 'write the result to this file'),
    new Option('--timezone <zone>', 'the time zone of dates and times, such as Asia/Tokyo'),
    new Option('--show-secrets', 'do not mask keys, tokens and passwords'),
  ].map((option) => option.helpGroup('Output:'));

/** What every report over a range of history takes. */
export const REPORT_OPTIONS = [...FILTER_OPTIONS, ...SOURCE_OPTIONS, ...outputOptions()];

export const SESSION_REPORT_OPTIONS = [...UNDATED_FILTER_OPTIONS, ...SOURCE_OPTIONS, ...outputOptions()];

/** For a command that calls `context.confirm`. */
export const YES_OPTION = new Option('-y, --yes', 'go ahead without asking');

export const AS_OPTION = new Option(
  '--as <name>',
  'call the machine that these transcripts came from by this name (default: user@host)',
).argParser((name) => {
  if (!/^[^\p{C}]{1,100}$/u.test(name.trim()))
    throw new InvalidArgumentError('It must be 1 to 100 printable characters.');
  return name.trim();
});

export const checkOption = (when: string): Option => new Option('--check', `exit with status 3 ${when}`);

export const limitOption = (what: string): Option =>
  new Option('--limit <n>', `show only the newest n ${what}, or all with 0`).argParser((text) => {
    if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
    return Number(text);
  });
