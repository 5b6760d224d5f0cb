import { Option } from 'commander';
import {
  type CommandSpec,
  checkOption,
  outputOptions,
  PROJECT_OPTION,
  SESSION_OPTION,
  SOURCE_OPTIONS,
} from '../../cli/command.js';
import { FORMATS } from '../../output/render.js';
import { loadPrices } from '../../prices/index.js';

export const cost: CommandSpec = {
  usage: 'cost',
  summary: 'The monthly review: how much the bill moved, why, and when',
  options: [
    new Option('--month <month>', 'as 2026-11; by default that of the last turn'),
    checkOption('on a recent shift'),
    PROJECT_OPTION,
    SESSION_OPTION,
    ...SOURCE_OPTIONS,
    ...outputOptions([...FORMATS, 'html']),
  ],
  examples: ['cost --demo', 'cost --month 2026-10 --format html --out review.html', 'cost --check'],
  async run(context) {
    const { costReport } = await import('./data.js');
    const month = await context.period('month');
    const { archive } = await context.open();
    const review = { month: month?.start, zone: context.zone.name, now: new Date() };
    const report = costReport(archive, loadPrices(context.places.prices), review);
    if (context.format === 'html') {
      const { costHtml } = await import('./html.js');
      context.write(costHtml(context.masked(report)));
    } else {
      const { costPage } = await import('./page.js');
      await context.print(report, { page: costPage });
    }
    context.check(report.shifts.some(({ recent }) => recent));
  },
};
