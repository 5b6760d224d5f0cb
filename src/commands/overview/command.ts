import { type CommandSpec, checkOption, REPORT_OPTIONS } from '../../invocation/command.js';
import { RecorderPlaces } from '../../sources/recorder/places.js';

export const overview: CommandSpec = {
  usage: '',
  summary:
    'ccsleuth reads Claude Code transcripts. It finds edits made through Bash and rewinds that left changes behind, ' +
    'gets files back, and explains why the bill moved. With no command, it prints an overview, and with --since what Claude did in that time, worst first.',
  options: [checkOption('if a rewind was unsafe, or habits shifted in the last 31 days'), ...REPORT_OPTIONS],
  examples: ['--demo', '', '--since 12h', '--since 7d --check'],
  async run(context) {
    const [{ overviewOf }, { overviewPage }, { healthOf }] = await Promise.all([
      import('./data.js'),
      import('./page.js'),
      import('../../recorder/health.js'),
    ]);
    const { archive } = await context.open();
    const { own, data, folders } = context.places;
    const recorder = own ? healthOf(new RecorderPlaces(data), folders[0] as string) : null;
    const report = { ...overviewOf(archive), recorder };
    await context.print(report, { page: overviewPage });
    context.check(report.rewinds.unsafe > 0 || report.shift !== null);
  },
};
