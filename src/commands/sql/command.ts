import { Option } from 'commander';
import { UsageError } from '../../failure.js';
import { type CommandSpec, REPORT_OPTIONS, repeated } from '../../invocation/command.js';
import type { Context } from '../../invocation/context.js';
import { warn } from '../../invocation/stderr.js';

export const PARAM_OPTION = new Option(
  '--param <name=value>',
  'give a value to :name in the query; can be repeated',
).argParser(repeated);

export const sql: CommandSpec = {
  usage: 'sql [query]',
  summary: 'Ask your own question in SQL; with "-" or no query, it is read from stdin',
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
    const { text } = await import('node:stream/consumers');
    await printQuery(context, query === undefined || query === '-' ? await text(process.stdin) : query, {});
  },
};

/** `defaults` are for the parameters that need no --param. */
export async function printQuery(context: Context, query: string, defaults: Record<string, null>): Promise<void> {
  const { parseParameters } = await import('./parameters.js');
  const { namesDollars, runReadOnly } = await import('./read-only.js');
  const { printResult } = await import('./print.js');
  const given = parseParameters((context.options.param ?? []) as string[]);
  const { archive } = await context.open();
  if (namesDollars(query)) context.requirePrices();
  await printResult(context, await runReadOnly(archive, query, { given, defaults }));
  const { timeTraps } = await import('./time-traps.js');
  for (const warning of timeTraps(query, given)) warn(warning);
}
