import { type CommandSpec, limitOption, REPORT_OPTIONS } from '../../cli/command.js';
import { absolute } from '../../cli/places.js';

export const blame: CommandSpec = {
  usage: 'blame <path>',
  summary: 'List every recorded change to a file, a folder or a glob, across sessions',
  group: 'incident',
  options: [limitOption('changes'), ...REPORT_OPTIONS],
  examples: ['blame src/checkout.js --demo', 'blame . --since 7d', 'blame "src/**/*.ts" --json'],
  async run(context, path = '') {
    const [{ blameReport }, { blamePage }] = await Promise.all([import('./data.js'), import('./page.js')]);
    const { archive } = await context.open();
    const typed = path.startsWith('~') ? absolute(path) : path;
    await context.print(blameReport(archive, typed, context.cwd, context.limit(20)), { page: blamePage });
  },
};
