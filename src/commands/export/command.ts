import { Option } from 'commander';
import { withLock } from '../../archive/database/lock.js';
import { UsageError } from '../../failure.js';
import { AS_OPTION, type CommandSpec, outputOptions, repeated, SOURCE_OPTIONS } from '../../invocation/command.js';
import { absolute } from '../../invocation/places.js';
import { progressListener, warn } from '../../invocation/stderr.js';

/** It is kept under another name than the filter of the reports, which takes one project. */
class ProjectsOption extends Option {
  override attributeName = () => 'projects';
}

export const exportCommand: CommandSpec = {
  usage: 'export <folder>',
  summary: 'Write your figures to a shared folder, with no prompts, commands or paths',
  group: 'team',
  options: [
    new Option('--with-text', 'also export prompts, titles, commands, branches and paths'),
    new ProjectsOption('--project <name>', 'export only this project; can be repeated, and is remembered').argParser(
      repeated,
    ),
    new Option('--since <date>', 'export only the work from this date on; is remembered'),
    new Option('--all', 'forget the --project and --since of earlier exports'),
    AS_OPTION,
    new Option('--quiet', 'print only problems, for cron'),
    ...SOURCE_OPTIONS,
    ...outputOptions(),
  ],
  examples: [
    'export exports --demo',
    'export ~/team-exports --project shop --since 2026-09',
    'export ~/team-exports --quiet',
  ],
  mustStore: true,
  async run(context, typed = '') {
    if (typed === '' || typed.includes('://')) {
      throw new UsageError('export writes to a folder on this machine. Name one that is shared or synced.');
    }
    const { writeExport } = await import('./write.js');
    const { exportPage } = await import('./page.js');
    const { chooseScope, privateSessions } = await import('./scope.js');
    const folder = absolute(typed);
    const withText = Boolean(context.options.withText);
    const showText = withText ? (text: string) => context.masked(text) : undefined;
    const { archive } = await context.open();
    const { db } = archive;
    const priceList = context.requirePrices().fingerprint;
    const { projects, all } = context.options as { projects?: string[]; all?: boolean };
    const scope = chooseScope(archive, {
      projects: projects?.map((name) => (/^[.~]/.test(name) ? absolute(name) : name)),
      since: archive.filter.since ?? undefined,
      all,
    });
    const onWait = () => warn('Waiting for a copy of this database to finish its export.');
    // The lock keeps out a second export, and an ingest that would change the tables between one and the next.
    const exported = await withLock(db.name, progressListener().onWait, () =>
      writeExport(db, folder, onWait, {
        priceList,
        since: scope.since ?? '',
        privateSessions: privateSessions(db, scope),
        showText,
      }),
    );
    if (context.options.quiet) return;
    await context.print(
      { folder, with_text: withText, ...scope, ...exported },
      { page: (data) => exportPage(data, context.zone) },
    );
  },
};
