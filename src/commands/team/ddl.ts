// The statements that show a folder of exports to Trino's Hive connector.
import { mkdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { attempt } from '../../attempt.js';
import { absolute } from '../../invocation/places.js';
import { FILE_ENDING, LAYOUT, tableFolder } from '../export/layout.js';
import { type ExportTable, TABLES, USAGE } from '../export/tables.js';
import { sqlString } from './engine.js';
import { isUrl, type TrinoAddress } from './trino-address.js';
import { createViews, extraCopies, type Qualify } from './views.js';

/** The tables are not partitioned, since Trino would then have to be told of each new month. */
const NOTE = `-- The catalog needs hive.recursive-directories=true.
-- Run these once. Files that are exported later are found without further steps.`;

/** `location` is the export folder as Trino's servers see it: a path, or a URL such as `s3://bucket/folder`. */
export function trinoDdl({ catalog, schema }: TrinoAddress, location: string): string {
  // Hadoop's paths are not percent-encoded.
  const root = isUrl(location) ? location : decodeURIComponent(pathToFileURL(absolute(location)).href);
  // Trino declares a table only over a folder that exists, and older releases do not make this one.
  if (!isUrl(location)) attempt(() => mkdirSync(tableFolder(absolute(location), USAGE.name)));
  const qualify: Qualify = (name) => `"${catalog}"."${schema}".${name}`;
  const statements = [
    `CREATE SCHEMA IF NOT EXISTS "${catalog}"."${schema}"`,
    ...TABLES.flatMap((table) => declareTable(table, `${root.replace(/\/+$/, '')}/${LAYOUT}/${table.name}`, qualify)),
    `CREATE OR REPLACE VIEW ${qualify('extra_copies')} AS\n${extraCopies(qualify)}`,
    ...createViews(qualify),
  ];
  return `${NOTE}\n\n${statements.map((statement) => `${statement};\n`).join('\n')}`;
}

function declareTable(table: ExportTable, location: string, qualify: Qualify): string[] {
  const columns = Object.entries(table.columns).map(([name, { type }]) => `  "${name}" ${type}`);
  const isExported = `regexp_like("$path", ${sqlString(FILE_ENDING)})`;
  const external = qualify(`${table.name}_${LAYOUT}`);
  return [
    `CREATE TABLE IF NOT EXISTS ${external} (\n${columns.join(',\n')}\n) ` +
      `WITH (format = 'PARQUET', external_location = ${sqlString(location)})`,
    `CREATE OR REPLACE VIEW ${qualify(`${table.name}_files`)} AS\n` + `SELECT * FROM ${external} WHERE ${isExported}`,
    `CREATE OR REPLACE VIEW ${qualify(`${table.name}_sizes`)} AS\n` +
      `SELECT DISTINCT "$path" AS path, "$file_size" AS bytes FROM ${external} WHERE ${isExported}`,
  ];
}
