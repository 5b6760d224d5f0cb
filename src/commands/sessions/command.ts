import { Option } from 'commander';
import { type CommandSpec, limitOption, REPORT_OPTIONS } from '../../invocation/command.js';

export const sessions: CommandSpec = {
  usage: 'sessions [words...]',
  summary: 'Find a session by time, project, or words of its title',
  group: 'incident',
  options: [
    new Option('--all', 'list automated runs too, instead of folding them'),
    limitOption('sessions'),
    ...REPORT_OPTIONS,
  ],
  examples: ['sessions --demo', 'sessions --since 7d --project shop', 'sessions login bug'],
  async run(context, ...words) {
    const [{ sessionsReport }, { sessionsPage }] = await Promise.all([import('./data.js'), import('./page.js')]);
    const { archive } = await context.open();
    const limit = context.limit(20);
    // Whoever asks for all rows, or for certain words, may be looking for just such a run.
    const folds =
      !context.options.all && !['json', 'csv'].includes(context.format) && words.length === 0 && limit !== Infinity;
    await context.print(sessionsReport(archive, words as string[], limit, folds), { page: sessionsPage });
  },
};
