import { type CommandSpec, outputOptions } from '../../invocation/command.js';

export const schema: CommandSpec = {
  usage: 'schema [view]',
  group: 'sql',
  summary: 'Explain the SQL views and their columns',
  options: outputOptions(),
  examples: ['schema', 'schema file_changes'],
  async run(context, view) {
    const [{ schemaReport }, { schemaPage }] = await Promise.all([import('./data.js'), import('./page.js')]);
    await context.print(schemaReport(view), { page: schemaPage });
  },
};
