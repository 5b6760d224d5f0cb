import { readFileSync } from 'node:fs';
import { closest } from 'fastest-levenshtein';
import { UsageError } from '../../failure.js';
import { bundled } from '../../package.js';

interface Descriptions {
  /** Columns that mean the same in every view; a view lists them with null. */
  common: Record<string, string>;
  views: Record<string, { row: string; columns: Record<string, string | null> }>;
}

export type SchemaReport = ReturnType<typeof schemaReport>;

export function schemaReport(only: string | undefined) {
  const { common, views }: Descriptions = JSON.parse(readFileSync(bundled('data/views.json'), 'utf8'));
  if (only !== undefined && !Object.hasOwn(views, only)) {
    throw new UsageError(`There is no view "${only}". Did you mean ${closest(only, Object.keys(views))}?`);
  }
  const chosen = Object.entries(views).filter(([view]) => view === (only ?? view));
  return {
    views: chosen.map(([view, { row }]) => ({ view, one_row_per: row })),
    rows: chosen.flatMap(([view, { columns }]) =>
      Object.entries(columns).map(([column, meaning]) => ({
        view,
        column,
        meaning: meaning ?? (common[column] as string),
      })),
    ),
  };
}
