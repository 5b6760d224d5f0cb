import { Option } from 'commander';
import { DIMENSIONS, type Dimension, editsReport } from '../../reports/edits.js';
import { type CommandSpec, REPORT_OPTIONS } from '../command.js';

export const overview: CommandSpec = {
  usage: 'edits',
  summary: 'The share of edits made through Bash, over time or by another dimension',
  options: [new Option('--by <dimension>', 'what a row is').choices(DIMENSIONS).default('week'), ...REPORT_OPTIONS],
  examples: ['edits --demo', 'edits --by version --since 2026-09', 'edits --by day --format csv'],
  async run(context) {
    const { editsPage } = await import('../../pages/edits.js');
    const { archive } = await context.open();
    await context.print(editsReport(archive, context.options.by as Dimension), { page: editsPage });
  },
};
