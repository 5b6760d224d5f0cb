import { InvalidArgumentError, Option } from 'commander';
import { type CommandSpec, outputOptions, YES_OPTION } from '../../invocation/command.js';

const actions = () => import('./actions.js');

const install: CommandSpec = {
  usage: 'install',
  summary: "Add the recorder's plugin to Claude Code's settings",
  options: [YES_OPTION, ...outputOptions()],
  examples: ['recorder install --yes'],
  run: async (context) => (await actions()).runInstall(context),
};

const status: CommandSpec = {
  usage: 'status',
  summary: 'Check that the recorder works, and show what it holds and skips',
  options: outputOptions(),
  examples: ['recorder status', 'recorder status --json'],
  run: async (context) => (await actions()).runStatus(context),
};

function wholeDays(text: string): number {
  if (!/^\d{1,4}$/.test(text)) throw new InvalidArgumentError('It must be a whole number of days, such as 7.');
  return Number(text);
}

const prune: CommandSpec = {
  usage: 'prune',
  summary: 'Remove old snapshots and the old copies that recover saved, now',
  options: [
    new Option('--days <n>', "keep only the last n days; 0 keeps no file's content").argParser(wholeDays),
    ...outputOptions(),
  ],
  examples: ['recorder prune', 'recorder prune --days 2'],
  run: async (context) => (await actions()).runPrune(context),
};

const uninstall: CommandSpec = {
  usage: 'uninstall',
  summary: 'Remove the plugin, its settings, all snapshots and saved copies',
  options: [new Option('--keep-snapshots', 'remove only the plugin and its settings'), YES_OPTION, ...outputOptions()],
  examples: ['recorder uninstall --yes'],
  run: async (context) => (await actions()).runUninstall(context),
};

export const recorder: CommandSpec = {
  usage: 'recorder',
  summary: 'Take snapshots of your projects, and warn when a rewind leaves changes',
  group: 'upkeep',
  options: outputOptions(),
  subcommands: [install, status, prune, uninstall],
  examples: ['recorder install --yes', 'recorder status'],
  run: status.run,
};
