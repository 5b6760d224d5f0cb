import { InvalidArgumentError, Option } from 'commander';
import { DEFAULT_LIMITS, keepPolicy } from '../../archive/kept/limits.js';
import { attempt } from '../../attempt.js';
import { AS_OPTION, type CommandSpec, outputOptions, SOURCE_OPTIONS, YES_OPTION } from '../../invocation/command.js';
import { describeKeeping } from '../../invocation/keep.js';
import { lead, text } from '../../output/page.js';
import { plural } from '../../output/words.js';
import { RecorderPlaces } from '../../sources/recorder/places.js';
import { archiveTotals } from '../doctor/archive-totals.js';

function amount(text: string): number {
  if (!/^\d{1,6}(?:\.\d+)?$/.test(text)) throw new InvalidArgumentError('It must be a number, 0 or more.');
  return Number(text);
}

export const ingest: CommandSpec = {
  usage: 'ingest',
  group: 'upkeep',
  summary: 'Bring the database up to date, without printing a report',
  options: [
    new Option('--quiet', 'print only problems, for cron and hooks'),
    new Option(
      '--keep-days <n>',
      `from now on, keep transcripts for n days (at first ${DEFAULT_LIMITS.days}); 0 keeps none`,
    ).argParser(amount),
    new Option(
      '--keep-gb <n>',
      `from now on, keep at most n GB of them (at first ${DEFAULT_LIMITS.gigabytes})`,
    ).argParser(amount),
    YES_OPTION,
    AS_OPTION,
    ...SOURCE_OPTIONS.filter((option) => option.long !== '--no-ingest'),
    ...outputOptions(),
  ],
  examples: [
    'ingest',
    'ingest --quiet',
    'ingest --keep-days 730 --keep-gb 20',
    'ingest --dir ./evidence --db evidence.db --as laptop',
  ],
  mustStore: true,
  async run(context) {
    const changesLimits = (context.options.keepDays ?? context.options.keepGb) !== undefined;
    if (changesLimits) await (await import('./limits.js')).storeLimits(context);
    const { archive, update } = await context.open();
    // The recorder runs this command in the background, so its plugin follows an upgrade of ccsleuth.
    if (context.places.own) {
      const { renewPlugin } = await import('../../recorder/install.js');
      // `recorder status` reports a copy that could not be renewed.
      attempt(() => renewPlugin(new RecorderPlaces(context.places.data)));
    }
    if (context.options.quiet) return;
    const data = {
      files_read: update.files,
      bytes_read: update.bytes,
      sessions_updated: update.sessions,
      problems: update.problems,
      sessions: archiveTotals(archive).sessions,
      database: context.places.database,
    };
    const news = update.files > 0 ? `Read ${plural(update.files, 'new or changed file')}.` : 'Nothing new.';
    const limits = changesLimits && describeKeeping(keepPolicy(context.places.data, context.places.folders));
    await context.print(data, {
      page: () => [
        lead(`${news} ${data.database} holds ${plural(data.sessions, 'session')}.`),
        limits !== false && text(limits),
      ],
    });
  },
};
