import { text } from 'node:stream/consumers';
import { Option } from 'commander';
import { distance } from 'fastest-levenshtein';
import { RULES } from '../../analysis/rules/index.js';
import { UsageError } from '../../failure.js';
import { type CommandSpec, outputOptions } from '../../invocation/command.js';
import { resolvePath } from '../../model/paths.js';

const MOST_TYPOS = 2;

export const explain: CommandSpec = {
  usage: 'explain [rule-or-command]',
  group: 'incident',
  summary: 'Explain a rule, or say what a shell command would change',
  options: [
    new Option('--cwd <folder>', 'the project that the command would run in'),
    new Option('--shell <name>', 'the language of the command').choices(['bash', 'powershell']).default('bash'),
    ...outputOptions(),
  ],
  examples: [
    'explain no-checkpoint',
    `explain "cd src && sed -i s/a/b/ app.ts"`,
    'explain "npm run build" --cwd ~/shop',
    'explain --shell powershell "Remove-Item -Recurse src"',
    'explain - < script.sh',
  ],
  async run(context, subject) {
    const pages = await import('./page.js');
    const rules = RULES.filter(({ name }) => subject === undefined || name === subject).map(
      ({ name, means, matters, remedy, variants, example }) => ({ name, means, matters, remedy, variants, example }),
    );
    if (rules.length > 0) return context.print({ rows: rules }, { page: ({ rows }) => pages.rulesPage(rows) });

    const command = subject === '-' ? await text(process.stdin) : (subject as string);
    const meant = command.length < 20 && RULES.find(({ name }) => distance(name, command) <= MOST_TYPOS);
    if (meant) throw new UsageError(`There is no rule "${command}". Did you mean ${meant.name}?`);
    const { explainCommand } = await import('./data.js');
    const cwd = resolvePath(context.cwd, (context.options.cwd as string | undefined) ?? '.');
    const tool = context.options.shell === 'powershell' ? 'PowerShell' : 'Bash';
    await context.print(explainCommand(command, cwd, tool), { page: pages.explanationPage });
  },
};
