import { Option } from 'commander';
import {
  type CommandSpec,
  checkOption,
  outputOptions,
  SOURCE_OPTIONS,
  UNDATED_FILTER_OPTIONS,
  YES_OPTION,
} from '../../invocation/command.js';

export const recover: CommandSpec = {
  usage: 'recover [rewind]',
  summary: 'Get files back to before a rewind, a prompt, a call or a time',
  group: 'incident',
  options: [
    new Option('--prompt <id>', 'take back all that the session did from this prompt on'),
    new Option('--only', "with --prompt: keep later prompts' work"),
    new Option('--call <id>', 'take back one call; a record such as 039a2851:14 works too'),
    new Option('--file <path>', 'take back the last change to a file or folder'),
    new Option('--at <time>', 'with --file: go back to how it was at this time'),
    new Option('--inexact', 'also use content that may be slightly wrong'),
    new Option('--apply', 'write the files, after asking and saving copies').conflicts('out'),
    new Option('--to <dir>', 'write the old versions under this folder, and touch nothing else').conflicts([
      'apply',
      'out',
    ]),
    new Option('--root <dir>', 'the project is now here: it was moved, or this is another clone'),
    new Option('--undo <id>', 'take back a run of --apply, or a rewind').conflicts('out'),
    YES_OPTION,
    checkOption('if some change cannot be taken back'),
    ...UNDATED_FILTER_OPTIONS,
    ...SOURCE_OPTIONS,
    ...outputOptions(['table', 'plain', 'json']),
  ],
  examples: [
    'recover last --demo',
    'recover last --out undo.patch',
    'recover --file holidays.csv --to old',
    'recover --call 93ba14ce:15 | git apply --stat',
  ],
  async run(context, rewind) {
    await (await import('./run.js')).run(context, rewind);
  },
};
