import {
  type CommandSpec,
  checkOption,
  FILTER_OPTIONS,
  limitOption,
  outputOptions,
  SOURCE_OPTIONS,
} from '../../invocation/command.js';
import { FORMATS } from '../../output/formats/render.js';

export const rewinds: CommandSpec = {
  usage: 'rewinds [id]',
  summary: 'List past rewinds and what they left behind, or go through one file by file',
  group: 'incident',
  options: [
    checkOption('if a rewind was unsafe, and is not repaired'),
    limitOption('rewinds'),
    ...FILTER_OPTIONS,
    ...SOURCE_OPTIONS,
    ...outputOptions([...FORMATS, 'html']),
  ],
  examples: [
    'rewinds --demo',
    'rewinds last',
    'rewinds last --format html --out post-mortem.html',
    'rewinds --since 7d --check',
  ],
  async run(context, id) {
    const [reports, pages] = await Promise.all([
      import('../rewind-report/data.js'),
      import('../rewind-report/page.js'),
    ]);
    const { archive } = await context.open();
    if (id === undefined) {
      const report = reports.rewindsReport(archive, context.limit(50));
      await context.print(report, { page: pages.rewindsPage });
      context.check(report.totals.unsafe > 0);
      return;
    }
    const detail = reports.rewindDetail(archive, reports.findRewind(archive, id, context.cwd));
    if (context.format === 'html' || context.format === 'md') {
      const { printRewindPostMortem } = await import('../post-mortem/print.js');
      await printRewindPostMortem(context, archive, detail);
    } else {
      await context.print(detail, { page: pages.rewindPage });
    }
    context.check(reports.standingOf(detail) === 'unsafe');
  },
};
