import { Option } from 'commander';
import { type CommandSpec, limitOption, REPORT_OPTIONS } from '../../invocation/command.js';
import { absolute } from '../../invocation/places.js';

export const blame: CommandSpec = {
  usage: 'blame <path>',
  summary: 'List every recorded change to a file, a folder or a glob, across sessions',
  group: 'incident',
  options: [new Option('-p, --patch', 'show each change with its diff'), limitOption('changes'), ...REPORT_OPTIONS],
  examples: [
    'blame src/checkout.js --demo',
    'blame holidays.csv --patch --demo',
    'blame . --since 7d',
    'blame "src/**/*.ts" --json',
  ],
  async run(context, path = '') {
    const [{ blameReport }, { blamePage }, { LiveHistories }] = await Promise.all([
      import('./data.js'),
      import('./page.js'),
      import('../../archive/live.js'),
    ]);
    const { archive } = await context.open();
    const typed = path.startsWith('~') ? absolute(path) : path;
    const histories = new LiveHistories(archive.db);
    const { report, located } = blameReport(archive, histories, typed, context.cwd, context.limit(20));
    if (context.options.patch) {
      const { withPatches } = await import('./patches.js');
      report.rows = await withPatches(archive, histories, report.rows, located, context.options.showSecrets === true);
    }
    await context.print(report, { page: blamePage });
  },
};
