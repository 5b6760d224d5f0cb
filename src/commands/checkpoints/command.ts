import { Option } from 'commander';
import { findSession } from '../../archive/lookup.js';
import { type CommandSpec, checkOption, limitOption, SESSION_REPORT_OPTIONS } from '../../invocation/command.js';
import { CHECKPOINTS_KEPT } from '../../rewinds/code-restore.js';

export const checkpoints: CommandSpec = {
  usage: 'checkpoints [session]',
  summary: 'Show what a rewind to each prompt would leave behind, before you rewind',
  group: 'incident',
  options: [
    new Option('--prompt <id>', 'one prompt, file by file'),
    checkOption('if a restore to a listed prompt would be unsafe'),
    limitOption('prompts'),
    ...SESSION_REPORT_OPTIONS,
  ],
  examples: ['checkpoints --demo', 'checkpoints last', 'checkpoints 039a --prompt 2d02'],
  async run(context, id) {
    const [reports, pages] = await Promise.all([import('./data.js'), import('./page.js')]);
    const { archive } = await context.open();
    const session = findSession(archive, id ?? archive.filter.session ?? 'last', context.cwd);
    const { prompt, limit = CHECKPOINTS_KEPT } = context.options;
    if (typeof prompt === 'string') {
      const detail = reports.checkpointDetail(archive, session, prompt);
      await context.print(detail, { page: pages.checkpointPage });
      context.check(detail.verdict === 'unsafe');
    } else {
      const report = reports.checkpointsReport(archive, session, limit || Infinity);
      await context.print(report, { page: pages.checkpointsPage });
      context.check(report.totals.unsafe > 0);
    }
  },
};
