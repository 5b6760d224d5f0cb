import { closest } from 'fastest-levenshtein';
import { VIEWS } from '../../archive/derived/index.js';
import { UsageError } from '../../failure.js';

export type SchemaReport = ReturnType<typeof schemaReport>;

export function schemaReport(only: string | undefined) {
  const names = VIEWS.map(([name]) => name);
  if (only !== undefined && !names.includes(only)) {
    throw new UsageError(`There is no view "${only}". Did you mean ${closest(only, names)}?`);
  }
  const chosen = VIEWS.filter(([view]) => view === (only ?? view));
  return {
    views: chosen.map(([view, { row }]) => ({ view, one_row_per: row })),
    rows: chosen.flatMap(([view, { columns }]) =>
      Object.entries(columns).map(([column, [, meaning]]) => ({ view, column, meaning })),
    ),
  };
}
