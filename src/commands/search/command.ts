import { Option } from 'commander';
import { UsageError } from '../../failure.js';
import { type CommandSpec, limitOption, REPORT_OPTIONS } from '../../invocation/command.js';

export const search: CommandSpec = {
  usage: 'search <words...>',
  summary: 'Find where some words or a path came up, in prompts, commands and file names',
  group: 'incident',
  options: [
    new Option('--transcripts', "also read Claude's replies and the output of tools; slower"),
    limitOption('matches'),
    ...REPORT_OPTIONS,
  ],
  examples: ['search shipping --demo', 'search "sed -i" checkout.js', 'search SHIPPING --transcripts --since 30d'],
  usageHint:
    'Put words that start with a dash in quotes, with the word before them: search "rm -rf".\nAdd --help to see the options.',
  async run(context, ...args) {
    const terms = args.map((term) => term?.trim() ?? '').filter((term) => term !== '');
    if (terms.length === 0) throw new UsageError('Say what to search for: some words, or a path.');
    const [{ searchReport }, { searchPage }, { updateIndex }] = await Promise.all([
      import('./data.js'),
      import('./page.js'),
      import('./stored.js'),
    ]);
    const { archive } = await context.open();
    const report = await searchReport(archive, terms, {
      limit: context.limit(20),
      readsTranscripts: context.options.transcripts === true,
      mask: (text) => context.masked(text),
    });
    await context.print(report, { page: searchPage });
    // Last, so that the answer does not wait for it.
    updateIndex(archive);
  },
};
