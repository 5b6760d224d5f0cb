import { Option } from 'commander';
import { type CommandSpec, REPORT_OPTIONS } from '../../invocation/command.js';
import { DIMENSIONS, type Dimension, editsReport } from './data.js';

export const edits: CommandSpec = {
  usage: 'edits',
  group: 'cost',
  summary: 'Show what share of file edits went through Bash, week by week',
  options: [
    new Option('--by <dimension>', 'group the rows by this').choices(DIMENSIONS).default('week'),
    ...REPORT_OPTIONS,
  ],
  examples: ['edits --demo', 'edits --by version --since 2026-09', 'edits --by day --format csv'],
  async run(context) {
    const { editsPage } = await import('./page.js');
    const by = context.options.by as Dimension;
    await context.reportEarly((archive) => context.print(editsReport(archive, by), { page: editsPage }));
  },
};
