// Moves rows in bulk between objects and tables. Values travel by position, since names cost more than all the rest:
// in binding, in the objects that the driver builds, and in messages between threads.
import type { Database, Statement } from './connect.js';

/** The values of several rows, one after another. */
export type Packed = unknown[];

/** Tables name their columns in snake case, and the code its fields in camel case. */
const columnOf = (field: string) => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

export const fieldsOf = <Row>(list: string) => list.split(/\s+/) as (keyof Row & string)[];

export function pack<Row>(rows: Row[], fields: (keyof Row)[]): Packed {
  const values: Packed = [];
  for (const row of rows) for (const field of fields) values.push(row[field]);
  return values;
}

/** Returns a function that selects the fields. `rest` is the statement from FROM on. */
export function selector<Row>(
  db: Database,
  fields: (keyof Row & string)[],
  rest: string,
): (...given: unknown[]) => Row[] {
  const statement = db.prepare(`SELECT ${fields.map(columnOf)} ${rest}`).raw();
  return (...given) =>
    (statement.all(...given) as unknown[][]).map((values) => {
      const row = {} as Record<keyof Row, unknown>;
      let index = 0;
      for (const field of fields) row[field] = values[index++];
      return row as Row;
    });
}

/** Inserts packed rows, each after the same leading values. */
export class Inserter {
  private readonly statement: Statement;
  private readonly width: number;

  constructor(db: Database, table: string, fields: string[], { leading = ['session'], conflict = '' } = {}) {
    const columns = [...leading, ...fields.map(columnOf)];
    // A failure ends the whole transaction anyway, and saying so spares SQLite a journal for each statement.
    this.statement = db.prepare(
      `INSERT OR ROLLBACK INTO ${table} (${columns}) VALUES (${columns.map(() => '?')}) ${conflict}`,
    );
    this.width = fields.length;
  }

  /** `wanted` is asked about the first value of each row. */
  add(rows: Packed, leading: unknown[], wanted?: (first: unknown) => boolean): void {
    const values = [...leading];
    for (let start = 0; start < rows.length; start += this.width) {
      if (wanted?.(rows[start]) === false) continue;
      for (let index = 0; index < this.width; index++) values[leading.length + index] = rows[start + index];
      this.statement.run(...values);
    }
  }
}
