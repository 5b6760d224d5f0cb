import { Option } from 'commander';
import { attempt } from '../../attempt.js';
import { AS_OPTION, type CommandSpec, outputOptions, SOURCE_OPTIONS } from '../../invocation/command.js';
import { lead } from '../../output/page.js';
import { plural } from '../../output/words.js';
import { RecorderPlaces } from '../../sources/recorder/places.js';
import { archiveTotals } from '../doctor/archive-totals.js';

export const ingest: CommandSpec = {
  usage: 'ingest',
  group: 'upkeep',
  summary: 'Bring the database up to date, without printing a report',
  options: [
    new Option('--quiet', 'print only problems, for cron and hooks'),
    AS_OPTION,
    ...SOURCE_OPTIONS.filter((option) => option.long !== '--no-ingest'),
    ...outputOptions(),
  ],
  examples: ['ingest', 'ingest --quiet', 'ingest --dir ./evidence --db evidence.db --as laptop'],
  mustStore: true,
  async run(context) {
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
    await context.print(data, {
      page: () => [lead(`${news} ${data.database} holds ${plural(data.sessions, 'session')}.`)],
    });
  },
};
