import { type CommandSpec, limitOption, REPORT_OPTIONS } from '../../invocation/command.js';

export const sessions: CommandSpec = {
  usage: 'sessions [words...]',
  summary: 'Find a session by time, project, or words of its title',
  group: 'incident',
  options: [limitOption('sessions'), ...REPORT_OPTIONS],
  examples: ['sessions --demo', 'sessions --since 7d --project shop', 'sessions login bug'],
  async run(context, ...words) {
    const [{ sessionsReport }, { sessionsPage }] = await Promise.all([import('./data.js'), import('./page.js')]);
    const { archive } = await context.open();
    await context.print(sessionsReport(archive, words as string[], context.limit(20)), { page: sessionsPage });
  },
};
