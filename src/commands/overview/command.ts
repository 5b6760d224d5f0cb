import { type CommandSpec, checkOption, REPORT_OPTIONS } from '../../invocation/command.js';

export const overview: CommandSpec = {
  usage: '',
  summary:
    'ccsleuth reads Claude Code transcripts. It finds edits made through Bash and rewinds that left changes behind, ' +
    'gets files back, and explains why the bill moved. With no command, it prints an overview.',
  options: [checkOption('if a rewind was unsafe, or habits shifted in the last 31 days'), ...REPORT_OPTIONS],
  examples: ['--demo', '', '--since 7d --check'],
  async run(context) {
    const [{ overviewOf }, { overviewPage }] = await Promise.all([import('./data.js'), import('./page.js')]);
    const { archive } = await context.open();
    const report = overviewOf(archive);
    await context.print(report, { page: overviewPage });
    context.check(report.rewinds.unsafe > 0 || report.shift !== null);
  },
};
