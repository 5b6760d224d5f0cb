import { InvalidArgumentError, Option } from 'commander';
import { type CommandSpec, checkOption, DATE_OPTIONS, outputOptions, PRICES_OPTION } from '../../invocation/command.js';
import { FORMATS } from '../../output/formats/render.js';
import { GROUPINGS, PERIOD_OPTIONS } from '../cost/command.js';

const REVIEW_OPTIONS = ['month', 'quarter', 'since', 'until', 'by', 'check'];

function memorySize(text: string): string {
  if (!/^[1-9]\d*[MG]B$/i.test(text)) throw new InvalidArgumentError('Write it as 500MB or 4GB.');
  return text;
}

export const team: CommandSpec = {
  usage: 'team <source>',
  summary: "Review a team's costs, from a folder of exports or the URL of a Trino schema",
  group: 'team',
  options: [
    ...PERIOD_OPTIONS,
    new Option('--by <group>', 'split the bill into rows that add up to it').choices(GROUPINGS),
    checkOption('if turns per prompt or the share of Bash edits shifted in the last 31 days'),
    new Option('--sql <query>', 'run this query instead of the review').conflicts(REVIEW_OPTIONS),
    new Option('--ddl <location>', 'print the SQL that lets Trino read the exports in this folder or bucket').conflicts(
      [...REVIEW_OPTIONS, 'sql'],
    ),
    new Option('--memory <size>', 'how much memory DuckDB may use before it turns to temporary files')
      .argParser(memorySize)
      .default('1GB'),
    ...DATE_OPTIONS,
    PRICES_OPTION,
    ...outputOptions([...FORMATS, 'html']),
  ],
  examples: [
    'export exports --demo',
    'team exports',
    'team exports --month 2026-10 --format html --out team.html',
    'team exports --quarter 2026-Q4 --by repository --format csv',
    'team exports --sql "SELECT model, count(*) FROM turns GROUP BY 1"',
    'team https://trino.example.com/hive/usage --ddl s3://bucket/exports',
  ],
  run: async (context, source = '') => (await import('./run.js')).runTeam(context, source),
};
