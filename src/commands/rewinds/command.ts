import { type CommandSpec, checkOption, limitOption, REPORT_OPTIONS } from '../../cli/command.js';

export const rewinds: CommandSpec = {
  usage: 'rewinds [id]',
  summary: 'Past rewinds and what they left behind; with an id or "last", file by file',
  options: [checkOption('if a rewind was unsafe'), limitOption('rewinds'), ...REPORT_OPTIONS],
  examples: ['rewinds --demo', 'rewinds last', 'rewinds --since 7d --check'],
  async run(context, id) {
    const [reports, pages] = await Promise.all([import('./data.js'), import('./page.js')]);
    const { archive } = await context.open();
    if (id === undefined) {
      const report = reports.rewindsReport(archive, context.limit(50));
      await context.print(report, { page: pages.rewindsPage });
      context.check(report.totals.unsafe > 0);
    } else {
      const detail = reports.rewindDetail(archive, reports.findRewind(archive, id, context.cwd));
      await context.print(detail, { page: pages.rewindPage });
      context.check(detail.verdict === 'unsafe');
    }
  },
};
