import { Option } from 'commander';
import { type CommandSpec, REPORT_OPTIONS, YES_OPTION } from '../../invocation/command.js';

export const forget: CommandSpec = {
  usage: 'forget [session]',
  group: 'upkeep',
  summary: 'Remove sessions for good, with their snapshots and all kept copies',
  options: [
    new Option('--before <date>', 'forget the sessions that ended before this date').conflicts('until'),
    new Option('--with-copies', 'also remove its records from sessions that may be its forks'),
    YES_OPTION,
    ...REPORT_OPTIONS,
  ],
  examples: ['forget --session 039a', 'forget --project planner', 'forget --before 2026-01 --yes'],
  mustStore: true,
  async run(context, id) {
    const { runForget } = await import('./run.js');
    await runForget(context, id);
  },
};
