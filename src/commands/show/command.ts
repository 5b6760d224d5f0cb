import { Option } from 'commander';
import { type CommandSpec, outputOptions, SOURCE_OPTIONS } from '../../invocation/command.js';
import { FORMATS } from '../../output/formats/render.js';

export const show: CommandSpec = {
  usage: 'show <record>',
  summary: 'Show one call in its context, by its id or by a record such as 039a2851:14',
  group: 'incident',
  options: [
    new Option('--full', 'do not shorten long output and diffs'),
    ...SOURCE_OPTIONS,
    ...outputOptions([...FORMATS.filter((format) => format !== 'csv'), 'html']),
  ],
  examples: ['show 039a2851:14 --demo', 'show 039a2851:14 --full --format md'],
  async run(context, typed = '') {
    const [{ showReport }, { showPage, showTitle }] = await Promise.all([import('./data.js'), import('./page.js')]);
    const { archive } = await context.open();
    const report = await showReport(archive, typed, context.cwd, context.options.showSecrets === true);
    const isFull = context.options.full === true;
    await context.print(report, { page: (data, zone) => showPage(data, zone, isFull), title: showTitle });
  },
};
