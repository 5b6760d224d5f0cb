import { InvalidArgumentError, Option } from 'commander';
import { type CommandSpec, OFFLINE_OPTIONS, YES_OPTION } from '../../cli/command.js';

const actions = () => import('./actions.js');

const install: CommandSpec = {
  usage: 'install',
  summary: "Add the recorder's plugin to Claude Code's settings",
  options: [YES_OPTION, ...OFFLINE_OPTIONS],
  examples: ['recorder install --yes'],
  run: async (context) => (await actions()).runInstall(context),
};

const status: CommandSpec = {
  usage: 'status',
  summary: 'Check that the recorder works, and show what it holds and skips',
  options: OFFLINE_OPTIONS,
  examples: ['recorder status', 'recorder status --json'],
  run: async (context) => (await actions()).runStatus(context),
};

function wholeDays(text: string): number {
  if (!/^\d{1,4}$/.test(text)) throw new InvalidArgumentError('It must be a whole number of days, such as 7.');
  return Number(text);
}

const prune: CommandSpec = {
  usage: 'prune',
  summary: 'Remove old snapshots now, without waiting for the daily clean-up',
  options: [
    new Option('--days <n>', 'keep only the last n days; 0 keeps nothing').argParser(wholeDays),
    ...OFFLINE_OPTIONS,
  ],
  examples: ['recorder prune', 'recorder prune --days 2'],
  run: async (context) => (await actions()).runPrune(context),
};

const uninstall: CommandSpec = {
  usage: 'uninstall',
  summary: 'Remove the plugin, its settings and all snapshots',
  options: [new Option('--keep-snapshots', 'remove only the plugin and its settings'), YES_OPTION, ...OFFLINE_OPTIONS],
  examples: ['recorder uninstall --yes'],
  run: async (context) => (await actions()).runUninstall(context),
};

export const recorder: CommandSpec = {
  usage: 'recorder',
  summary: 'Take snapshots of your projects, and warn when a rewind leaves changes',
  group: 'upkeep',
  options: OFFLINE_OPTIONS,
  subcommands: [install, status, prune, uninstall],
  examples: ['recorder install --yes', 'recorder status'],
  run: status.run,
};
