import { text } from 'node:stream/consumers';
import { Option } from 'commander';
import type { Value } from '../../archive/queries.js';
import { type CommandSpec, REPORT_OPTIONS, repeated } from '../../cli/command.js';
import type { Context } from '../../cli/context.js';
import { UsageError } from '../../failure.js';

export const PARAM_OPTION = new Option('--param <name=value>', 'the value of :name; repeatable').argParser(repeated);

export const sql: CommandSpec = {
  usage: 'sql [query]',
  summary: 'Run a read-only SQL query; with "-" or no query, the one on stdin',
  group: 'sql',
  options: [PARAM_OPTION, ...REPORT_OPTIONS],
  examples: [
    'sql --demo "SELECT model, sum(cost_usd) FROM turns GROUP BY 1"',
    'sql "SELECT * FROM findings WHERE rule = :r" --param r=stdin-guard',
    'sql - --json < question.sql',
  ],
  async run(context, query) {
    if (query === undefined && process.stdin.isTTY) {
      throw new UsageError('Give a query, or pipe one in. `ccsleuth schema` explains the views.');
    }
    await printQuery(context, query === undefined || query === '-' ? await text(process.stdin) : query, {});
  },
};

export async function printQuery(context: Context, query: string, defaults: Record<string, Value>): Promise<void> {
  const [{ runReadOnly }, { rowsPresentation }] = await Promise.all([import('./read-only.js'), import('./page.js')]);
  const given = Object.fromEntries(((context.options.param ?? []) as string[]).map(parseParameter));
  const { archive } = await context.open();
  const { names, rows } = runReadOnly(archive, query, given, defaults);
  await context.print(rows, rowsPresentation(names));
}

function parseParameter(pair: string): [string, Value] {
  const [, name, value] = /^[:@$]?(\w+)=(.*)$/s.exec(pair) ?? [];
  if (name === undefined || value === undefined) throw new UsageError(`--param "${pair}": write it as name=value.`);
  return [
    name,
    value !== '' && String(Number(value)) === value && Number.isFinite(Number(value)) ? Number(value) : value,
  ];
}
