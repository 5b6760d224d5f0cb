import { type CommandSpec, OFFLINE_OPTIONS } from '../command.js';

export const schema: CommandSpec = {
  usage: 'schema [view]',
  summary: 'Explain the SQL views and their columns',
  options: OFFLINE_OPTIONS,
  examples: ['schema', 'schema file_changes'],
  async run(context, view) {
    const [{ schemaReport }, { schemaPage }] = await Promise.all([
      import('../../reports/schema.js'),
      import('../../pages/schema.js'),
    ]);
    await context.print(schemaReport(view), { page: schemaPage });
  },
};
