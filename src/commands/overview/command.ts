import { type CommandSpec, checkOption, REPORT_OPTIONS } from '../../cli/command.js';

export const overview: CommandSpec = {
  usage: '',
  summary:
    'Forensics for Claude Code transcripts: edits made through Bash, rewinds that left changes behind, and why the ' +
    'bill moved. With no command, an overview.',
  options: [checkOption('on an unsafe rewind or a recent shift'), ...REPORT_OPTIONS],
  examples: ['--demo', '', '--since 7d --check'],
  async run(context) {
    const [{ overviewOf }, { overviewPage }] = await Promise.all([import('./data.js'), import('./page.js')]);
    const { archive } = await context.open();
    const report = overviewOf(archive);
    await context.print(report, { page: overviewPage });
    context.check(report.rewinds.unsafe > 0 || report.shift !== null);
  },
};
