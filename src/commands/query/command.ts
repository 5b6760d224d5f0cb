import { Option } from 'commander';
import { closest } from 'fastest-levenshtein';
import { queryText, questionNames, questionOf, unset } from '../../archive/queries.js';
import { UsageError } from '../../failure.js';
import { type CommandSpec, REPORT_OPTIONS } from '../../invocation/command.js';
import { type Page, table, text } from '../../output/page.js';
import { PARAM_OPTION, printQuery } from '../sql/command.js';

const listPage = (rows: { name: string; question: string }[]): Page => [
  table(rows, [
    ['Name', 'fixed', (row) => row.name],
    ['Question', 'text', (row) => row.question],
  ]),
  text(
    'Run one with `ccsleuth query NAME`. Add `--param limit=5` to give a value to :limit, or `--show` to see its SQL.',
  ),
];

export const query: CommandSpec = {
  usage: 'query [name]',
  summary: 'List the ready-made queries, or run one',
  group: 'sql',
  options: [PARAM_OPTION, new Option('--show', 'print its SQL instead of running it'), ...REPORT_OPTIONS],
  examples: ['query', 'query most-bash-edited --demo', 'query dearest-prompts --since 2026-09 --param limit=5'],
  async run(context, typed) {
    const names = questionNames();
    if (typed === undefined) {
      await context.print(
        names.map((name) => ({ name, question: questionOf(name) })),
        { page: listPage, csv: (rows) => ({ rows }) },
      );
      return;
    }
    const name = typed.replace(/\.sql$/, '');
    if (!names.includes(name))
      throw new UsageError(
        `There is no query "${typed}". Did you mean ${closest(name, names)}? \`ccsleuth query\` lists them.`,
      );
    const sql = queryText(name);
    if (context.options.show) context.write(sql);
    else await printQuery(context, sql, unset(sql));
  },
};
