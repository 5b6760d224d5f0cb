// Moves rows in bulk between objects and tables. Values travel by position, since names cost more than all the rest:
// in binding, in the objects that the driver builds, and in messages between threads.
import type { Database, SqlStatement } from './connect.js';

/** The values of several rows, one after another. */
export type Packed = unknown[];

/** Tables name their columns in snake case, and the code its fields in camel case. */
export const columnOf = (field: string) => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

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
  // V8 turns an object into a slow hash table once a dozen fields have been added by computed names. A copy has them all.
  const blank = Object.fromEntries(fields.map((field) => [field, null])) as Record<keyof Row, unknown>;
  return (...given) =>
    (statement.all(...given) as unknown[][]).map((values) => {
      const row = { ...blank };
      let index = 0;
      for (const field of fields) row[field] = values[index++];
      return row as Row;
    });
}

/** Each statement has a fixed cost, which several rows can share. */
const ROWS_AT_ONCE = [16, 4, 1];

/** Inserts packed rows, each after the same leading values. */
export class Inserter {
  private readonly statements = new Map<number, SqlStatement>();
  private readonly prepare: (rows: number) => SqlStatement;
  private readonly width: number;

  constructor(db: Database, table: string, fields: string[], { leading = ['session'], conflict = '' } = {}) {
    const columns = [...leading, ...fields.map(columnOf)];
    const row = `(${columns.map(() => '?')})`;
    // A failure ends the whole transaction anyway, and saying so spares SQLite a journal for each statement.
    this.prepare = (rows) =>
      db.prepare(`INSERT OR ROLLBACK INTO ${table} (${columns}) VALUES ${Array(rows).fill(row)} ${conflict}`);
    this.width = fields.length;
  }

  add(rows: Packed, leading: unknown[]): void {
    const { width } = this;
    let next = 0;
    for (const count of ROWS_AT_ONCE) {
      while (rows.length - next >= count * width) {
        const values: Packed = [];
        for (let row = 0; row < count; row++) {
          for (const value of leading) values.push(value);
          for (let column = 0; column < width; column++) values.push(rows[next++]);
        }
        if (!this.statements.has(count)) this.statements.set(count, this.prepare(count));
        this.statements.get(count)?.run(...values);
      }
    }
  }
}
