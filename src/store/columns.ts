// Tables name their columns in snake case, and the code its fields in camel case.
import type { Database, Statement } from './connect.js';

const columnOf = (field: string) => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

export const fieldsOf = <Row>(list: string) => list.split(/\s+/) as (keyof Row & string)[];

export const selectList = (fields: string[]): string =>
  fields.map((field) => `${columnOf(field)} AS ${field}`).join(', ');

/** Inserts rows into a table whose first column is the session. Binding by position is much the faster. */
export class Inserter<Row> {
  private readonly statement: Statement;

  constructor(
    db: Database,
    table: string,
    private readonly fields: (keyof Row & string)[],
    { leading = ['session'], conflict = '' } = {},
  ) {
    const columns = [...leading, ...fields.map(columnOf)];
    const marks = columns.map(() => '?');
    this.statement = db.prepare(`INSERT INTO ${table} (${columns}) VALUES (${marks}) ${conflict}`);
  }

  add(rows: Row[], ...leading: unknown[]): void {
    const values = [...leading];
    for (const row of rows) {
      let index = leading.length;
      for (const field of this.fields) values[index++] = row[field];
      this.statement.run(...values);
    }
  }
}
