import type { Value } from '../../archive/queries.js';
import { type ColumnOf, table, text } from '../../output/page.js';
import type { Presentation } from '../../output/render.js';

type Row = Record<string, Value>;

/** Times and ids are no longer than this, and should not be broken across lines. */
const LONGEST_WORD = 36;

/** The rows of a query. Nothing is cut, and only the noise of floating point is rounded away. */
export function rowsPresentation(names: string[]): Presentation<Row[]> {
  const column = (rows: Row[], name: string): ColumnOf<Row> => {
    const values = rows.map((row) => row[name] ?? '');
    if (values.every((value) => typeof value === 'number' || value === '')) {
      return [
        name,
        'number',
        ({ [name]: value }) =>
          typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(12)) : (value ?? null),
      ];
    }
    const isWord = (value: string | number) => String(value).length <= LONGEST_WORD && !/\s/.test(String(value));
    return [name, values.every(isWord) ? 'fixed' : 'text', (row) => row[name] ?? null];
  };
  return {
    page: (rows) => [
      table(
        rows,
        names.map((name) => column(rows, name)),
      ) || text('No rows.'),
    ],
    csv: (rows) => ({ rows, names }),
  };
}
