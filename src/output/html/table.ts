// On a narrow screen, a table with many columns shows each row as a group of labelled values.
// Some browsers then stop telling a screen reader that it is a table, so every element names its role.
import { max, sum } from 'd3-array';
import { cellText, isNumeric } from '../cells.js';
import type { Cell, Column, Table } from '../page.js';
import { cellMarkup, escaped, escapedLines } from './markup.js';

const MOST_COLUMNS_ON_A_PHONE = 3;
/** A longer value may break, so that it cannot push the table off the screen. */
const LONGEST_UNBROKEN = 16;
/** Labels this short need less room beside the values on a phone. */
const LONGEST_BRIEF_TITLE = 7;
/** The room on a phone beside a table's first column, which wraps. */
const CHARACTERS_ON_A_PHONE = 28;
const VERDICTS = ['safe', 'unsafe', 'uncertain'];

const classOf = ({ kind, optional }: Column) => `${isNumeric(kind) ? 'number' : 'words'}${optional ? ' spare' : ''}`;

const headerHtml = (column: Column) =>
  `<th role="columnheader" scope="col" class="${classOf(column)}">${escaped(column.title)}</th>`;

function cellHtml(column: Column, cell: Cell): string {
  const text = cellText(cell, column.kind);
  const classes = [classOf(column)];
  if (column.kind !== 'text' && text.length <= LONGEST_UNBROKEN) classes.push('unbroken');
  if (column.kind === 'verdict' && VERDICTS.includes(text)) classes.push(text);
  const content = cellMarkup(cell, text, column.kind === 'text' ? escapedLines : escaped);
  return `<td role="cell" class="${classes.join(' ')}" data-label="${escaped(column.title)}">${content}</td>`;
}

const rowHtml = (cells: string[]) => `<tr role="row">${cells.join('')}</tr>`;

/** Whether the table fits a phone as it is, once its optional columns are left out. */
function fitsAPhone({ columns, rows }: Table): boolean {
  const needed = [...columns.entries()].filter(([, { kind, optional }]) => kind !== 'bar' && !optional);
  const widths = needed.slice(1).map(([index, { kind, title }]) => {
    const texts = [...title.split(' '), ...rows.map((row) => cellText(row[index] ?? null, kind))];
    return max(texts, (text) => text.length + 1);
  });
  return sum(widths) <= CHARACTERS_ON_A_PHONE;
}

export function tableHtml(table: Table): string {
  const { columns, rows } = table;
  const shown = [...columns.entries()].filter(([, column]) => column.kind !== 'bar');
  const body = rows.map((row) => rowHtml(shown.map(([index, column]) => cellHtml(column, row[index] ?? null))));
  const classes = table.title === undefined ? ['table'] : ['table', 'titled'];
  if (shown.length > MOST_COLUMNS_ON_A_PHONE && !fitsAPhone(table)) classes.push('wide');
  if (shown.every(([, { title }]) => title.length <= LONGEST_BRIEF_TITLE)) classes.push('brief');
  return `<div class="${classes.join(' ')}"><table role="table">
<thead role="rowgroup">${rowHtml(shown.map(([, column]) => headerHtml(column)))}</thead>
<tbody role="rowgroup">
${body.join('\n')}
</tbody></table></div>`;
}
