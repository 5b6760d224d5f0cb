import { parquetReadObjects } from 'hyparquet';
import { parquetWriteBuffer } from 'hyparquet-writer';
import type { Row } from './read.js';
import type { ExportTable } from './tables.js';

const PARQUET_TYPES = { VARCHAR: 'STRING', BIGINT: 'INT64', DOUBLE: 'DOUBLE' } as const;
/** The library's default starts with a small group, for previews, which makes a scan of many files slower. */
const ROWS_IN_GROUP = 100_000;

export function toParquet(table: ExportTable, rows: Row[]): Buffer {
  const columnData = Object.entries(table.columns).map(([name, { type }]) => {
    const values = rows.map((row) => row[name] ?? null);
    const data = type === 'BIGINT' ? values.map((value) => (value === null ? null : BigInt(value))) : values;
    return { name, type: PARQUET_TYPES[type], data };
  });
  return Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: ROWS_IN_GROUP }));
}

/** Undefined if the content is damaged. */
export function fromParquet(content: Buffer, columns?: string[]): Promise<Row[] | undefined> {
  return parquetReadObjects({ file: new Uint8Array(content).buffer, columns }).catch(() => undefined);
}
