import {
  type CommandSpec,
  checkOption,
  outputOptions,
  PROJECT_OPTION,
  SESSION_OPTION,
  SOURCE_OPTIONS,
} from '../../cli/command.js';
import { warn } from '../../cli/stderr.js';
import { printable, printableJson } from '../../output/cells.js';
import { render } from '../../output/render.js';

export const recover: CommandSpec = {
  usage: 'recover <rewind>',
  summary: 'Print a patch that takes back what a rewind left behind; changes nothing',
  options: [
    checkOption('if something left behind is not in the patch'),
    PROJECT_OPTION,
    SESSION_OPTION,
    ...SOURCE_OPTIONS,
    ...outputOptions(['table', 'plain', 'json']),
  ],
  examples: ['recover last --demo', 'recover last --out undo.patch', 'recover 9e5c | git apply --stat'],
  async run(context, id = '') {
    const [{ recovery }, { findRewind }, { recoveryPage }] = await Promise.all([
      import('./data.js'),
      import('../rewinds/data.js'),
      import('./page.js'),
    ]);
    const { archive } = await context.open();
    // A patch is of use only byte for byte, so it is not masked unless it is going to a screen.
    const { patch, ...account } = await recovery(archive, findRewind(archive, id, context.cwd));
    const data = { ...context.masked(account), patch };
    context.check(data.totals.cannot > 0);
    if (context.format === 'json') return context.write(`${printableJson(JSON.stringify(data, null, 2))}\n`);

    const onScreen = process.stdout.isTTY && !context.options.out;
    const shown = onScreen ? context.masked(patch).split('\t').map(printable).join('\t') : patch;
    context.write(shown);
    const screen = { ...context.screen(), colour: false };
    const page = await render(
      data,
      { page: recoveryPage },
      context.format === 'plain' ? 'plain' : 'table',
      screen,
      context.zone,
    );
    warn(`${onScreen && patch ? '\n' : ''}${page.trimEnd()}`);
    if (shown !== patch)
      warn('Parts of the patch are masked or escaped on screen. Use --out or a pipe to get it exactly.');
  },
};
