import { heading, lead, type Page, table } from '../../output/page.js';
import type { SchemaReport } from './data.js';

export const schemaPage = ({ views, rows }: SchemaReport): Page => [
  views.length > 1 && lead('These views are plain SQL, and nothing in them is counted twice.'),
  ...views.flatMap(({ view, one_row_per }) => [
    heading(`${view}: one row per ${one_row_per}`),
    table(
      rows.filter((row) => row.view === view),
      [
        ['Column', 'fixed', (row) => row.column],
        ['Meaning', 'text', (row) => row.meaning],
      ],
    ),
  ]),
];
