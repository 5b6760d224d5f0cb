import { Command } from 'commander';
import { closest } from 'fastest-levenshtein';
import { explainStoreError } from '../archive/errors.js';
import { COMMANDS } from '../commands/index.js';
import { overview } from '../commands/overview/command.js';
import { UsageError } from '../failure.js';
import { VERSION } from '../package.js';
import type { CommandSpec } from './command.js';
import { Context, type Options } from './context.js';

export function buildProgram(): Command {
  const program = new Command('ccsleuth')
    .version(VERSION)
    .exitOverride()
    .enablePositionalOptions()
    .helpCommand(true)
    .showHelpAfterError('Add --help to see the options and examples.');
  for (const spec of COMMANDS) define(program.command(spec.usage), spec);
  return define(program, overview).usage('[command] [options]').allowExcessArguments();
}

function define(command: Command, spec: CommandSpec): Command {
  for (const option of spec.options) command.addOption(option);
  const examples = spec.examples.map((example) => `  ccsleuth ${example}`.trimEnd());
  return command
    .description(spec.summary)
    .addHelpText('after', `\nExamples:\n${examples.join('\n')}`)
    .action(async () => {
      if (!command.parent && command.args[0]) throw unknownCommand(command, command.args[0]);
      const context = new Context(optionsOf(command));
      try {
        await spec.run(context, ...command.args);
      } catch (error) {
        throw explainStoreError(error, context.places.database);
      } finally {
        context.close();
      }
    });
}

function unknownCommand(program: Command, typed: string): UsageError {
  const nearest = closest(
    typed,
    program.commands.map((command) => command.name()),
  );
  return new UsageError(`Unknown command "${typed}". Did you mean "${nearest}"? \`ccsleuth --help\` lists them all.`);
}

/** Options may also come before the command's name, where the overview's parser takes them. */
function optionsOf(command: Command): Options {
  const options: Options = command.opts();
  const { parent } = command;
  for (const option of parent?.options ?? []) {
    const name = option.attributeName();
    if (parent?.getOptionValueSource(name) !== 'cli') continue;
    if (!command.options.some(({ long }) => long === option.long)) {
      throw new UsageError(`${option.long} does not apply to "${command.name()}".`);
    }
    const value = parent.getOptionValue(name);
    if (Array.isArray(value)) options[name] = [...value, ...((options[name] as unknown[]) ?? [])];
    else if (command.getOptionValueSource(name) !== 'cli') options[name] = value;
  }
  return options;
}
