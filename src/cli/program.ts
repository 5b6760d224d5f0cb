import { Command } from 'commander';
import { closest } from 'fastest-levenshtein';
import { explainStoreError } from '../archive/database/errors.js';
import { COMMANDS } from '../commands/index.js';
import { overview } from '../commands/overview/command.js';
import { UsageError } from '../failure.js';
import { type CommandSpec, GROUPS } from '../invocation/command.js';
import { type CommandOptions, Context } from '../invocation/context.js';
import { VERSION } from '../package.js';
import { explainFileError } from './file-errors.js';

export function buildProgram(): Command {
  const program = new Command('ccsleuth')
    .version(VERSION, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    // Every command has options, so the list need not say so.
    .configureHelp({ subcommandTerm: (command) => `${command.name()} ${command.usage()}`.replace(' [options]', '') })
    .exitOverride()
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see the options and examples.');
  for (const [group, heading] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const spec of COMMANDS) if ((spec.group ?? 'upkeep') === group) define(program.command(spec.usage), spec);
  }
  program.helpCommand('help [command]', "Print a command's options and examples");
  return define(program, overview).usage('[command] [options]').allowExcessArguments();
}

function define(command: Command, spec: CommandSpec): Command {
  for (const option of spec.options) command.addOption(option);
  for (const subcommand of spec.subcommands ?? []) define(command.command(subcommand.usage), subcommand);
  // A mistyped sub-command then reaches the action, which can suggest the right one.
  if (spec.subcommands) command.allowExcessArguments();
  if (spec.usageHint) command.showHelpAfterError(spec.usageHint);
  const examples = spec.examples.map((example) => `  ccsleuth ${example}`.trimEnd());
  return command
    .description(spec.summary)
    .addHelpText('after', `\nExamples:\n${examples.join('\n')}`)
    .action(async () => {
      if (command.commands.length > 0 && command.args[0]) throw unknownCommand(command, command.args[0]);
      const context = new Context(
        optionsOf(command),
        spec.mustStore,
        spec.group === 'incident' || spec.group === 'sql',
      );
      try {
        await spec.run(context, ...command.args);
        context.warnOfPrices();
      } catch (error) {
        throw explainFileError(explainStoreError(error, context.places.database));
      } finally {
        context.close();
      }
    });
}

const fullName = (command: Command): string =>
  command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();

function unknownCommand(parent: Command, typed: string): UsageError {
  const names = parent.commands.map((command) => command.name());
  return new UsageError(
    `Unknown command "${typed}". Did you mean "${closest(typed, names)}"? \`${fullName(parent)} --help\` lists them all.`,
  );
}

/** Options may also come before the command's name, where the parser of the command above takes them. */
function optionsOf(command: Command): CommandOptions {
  const options: CommandOptions = { ...command.opts() };
  const given = new Set(Object.keys(options).filter((name) => command.getOptionValueSource(name) === 'cli'));
  for (let above = command.parent; above; above = above.parent) {
    for (const option of above.options) {
      const name = option.attributeName();
      if (above.getOptionValueSource(name) !== 'cli') continue;
      if (!command.options.some(({ long }) => long === option.long)) {
        throw new UsageError(`${option.long} does not apply to "${command.name()}".`);
      }
      const value = above.getOptionValue(name);
      if (Array.isArray(value)) options[name] = [...value, ...((options[name] as unknown[]) ?? [])];
      else if (!given.has(name)) options[name] = value;
      given.add(name);
    }
  }
  return options;
}
