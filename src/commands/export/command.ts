import { Option } from 'commander';
import { withLock } from '../../archive/database/lock.js';
import { UsageError } from '../../failure.js';
import { AS_OPTION, type CommandSpec, outputOptions, SOURCE_OPTIONS } from '../../invocation/command.js';
import { absolute } from '../../invocation/places.js';
import { progressListener, warn } from '../../invocation/stderr.js';

export const exportCommand: CommandSpec = {
  usage: 'export <folder>',
  summary: 'Write your figures to a shared folder, with no prompts, commands or paths',
  group: 'team',
  options: [
    new Option('--with-text', 'also export prompts, titles, commands, branches and paths'),
    AS_OPTION,
    new Option('--quiet', 'print only problems, for cron'),
    ...SOURCE_OPTIONS,
    ...outputOptions(),
  ],
  examples: ['export exports --demo', 'export ~/team-exports --quiet'],
  mustStore: true,
  async run(context, typed = '') {
    if (typed === '' || typed.includes('://')) {
      throw new UsageError('export writes to a folder on this machine. Name one that is shared or synced.');
    }
    const { writeExport } = await import('./write.js');
    const { exportPage } = await import('./page.js');
    const folder = absolute(typed);
    const withText = Boolean(context.options.withText);
    const showText = withText ? (text: string) => context.masked(text) : undefined;
    const { db } = (await context.open()).archive;
    context.requirePrices();
    const onWait = () => warn('Waiting for a copy of this database to finish its export.');
    // The lock keeps out a second export, and an ingest that would change the tables between one and the next.
    const exported = await withLock(db.name, progressListener().onWait, () =>
      writeExport(db, folder, onWait, showText),
    );
    if (!context.options.quiet) await context.print({ folder, with_text: withText, ...exported }, { page: exportPage });
  },
};
