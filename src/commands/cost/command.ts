import { Option } from 'commander';
import {
  type CommandSpec,
  checkOption,
  FILTER_OPTIONS,
  outputOptions,
  SOURCE_OPTIONS,
} from '../../invocation/command.js';
import { FORMATS } from '../../output/formats/render.js';

export const GROUPINGS = [
  'machine',
  'repository',
  'project',
  'model',
  'branch',
  'agent',
  'tool',
  'skill',
  'day',
  'session',
  'entrypoint',
  'window',
] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const PERIOD_OPTIONS = [
  new Option('--month <month>', 'review a month, such as 2026-11 (default: the latest month with work)').conflicts([
    'since',
    'until',
  ]),
  new Option('--quarter <quarter>', 'review a quarter, such as 2026-Q4').conflicts(['month', 'since', 'until']),
];

export const cost: CommandSpec = {
  usage: 'cost',
  group: 'cost',
  summary: 'Explain why the bill moved, and what could be saved',
  options: [
    ...PERIOD_OPTIONS,
    new Option('--by <group>', 'split the bill into rows that add up to it').choices(GROUPINGS),
    checkOption('if turns per prompt or the share of Bash edits shifted in the last 31 days'),
    ...FILTER_OPTIONS,
    ...SOURCE_OPTIONS,
    ...outputOptions([...FORMATS, 'html']),
  ],
  examples: [
    'cost --demo',
    'cost --month 2026-10 --format html --out review.html',
    'cost --quarter 2026-Q4 --by repository --format csv',
    'cost --by window',
    'cost --check',
  ],
  run: async (context) => (await import('./run.js')).review(context),
};
