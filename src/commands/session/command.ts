import { findSession } from '../../archive/lookup.js';
import { type CommandSpec, checkOption, limitOption, SESSION_REPORT_OPTIONS } from '../../cli/command.js';

export const session: CommandSpec = {
  usage: 'session [id]',
  summary: 'The timeline of one session; by default the last',
  options: [checkOption('if the session had an unsafe rewind'), limitOption('events'), ...SESSION_REPORT_OPTIONS],
  examples: ['session --demo', 'session last', 'session 039a --format plain'],
  async run(context, id) {
    const [{ timelineOf }, { timelinePage }] = await Promise.all([import('./data.js'), import('./page.js')]);
    const { archive } = await context.open();
    const chosen = findSession(archive, id ?? archive.filter.session ?? 'last', context.cwd);
    const timeline = timelineOf(archive, chosen, context.limit(300));
    await context.print(timeline, { page: timelinePage });
    context.check(timeline.totals.unsafe_rewinds > 0);
  },
};
