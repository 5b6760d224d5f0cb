import { Option } from 'commander';
import { type CommandSpec, REPORT_OPTIONS } from '../../invocation/command.js';

export const inflation: CommandSpec = {
  usage: 'inflation',
  group: 'cost',
  summary: 'Measure whether working through Bash takes more turns and dollars',
  options: [
    new Option('--before <date>', 'compare the prompts from this date on with earlier ones'),
    ...REPORT_OPTIONS,
  ],
  examples: ['inflation --demo', 'inflation --before 2026-10-15', 'inflation --since 2026-10 --json'],
  async run(context) {
    const { inflationReport } = await import('./data.js');
    const { inflationCsv, inflationPage } = await import('./page.js');
    const before = await context.period('before');
    const { archive } = await context.open();
    const report = inflationReport(archive, context.requirePrices(), before?.start);
    await context.print(report, { page: inflationPage, csv: inflationCsv });
  },
};
