// Each machine exports dollars from its own price list. The review prices them all with one, by putting tables of the
// same names, with other dollars, in front of each query.
import { LITERALS_AND_COMMENTS } from '../../archive/filters.js';
import type { Period } from '../../model/time/period.js';
import type { PriceList } from '../../prices/index.js';
import { SPEND, TABLES, USAGE } from '../export/tables.js';
import { type Engine, sqlString } from './engine.js';
import { during } from './queries.js';
import { KINDS, type NewRates, ratesFor, type Tariff, tariffKey, tariffsIn } from './tariffs.js';
import { columnList, withoutCopies } from './views.js';

export interface Repricing {
  /** Its `spend`, `turns`, `savings` and `tool_calls` have the dollars of the one list. */
  engine: Engine;
  /** What to read for rows with the columns of `usage`, from exports of any release. */
  usage: string;
  /** The machines that exported other dollars. */
  repriced: string[];
  /** Those of them whose export does not say what each turn was billed for, so that their dollars are scaled. */
  estimated: string[];
}

export const mayReadDollars = (sql: string): boolean => /\b(?:spend|usage|turns|savings|tool_calls)\b/i.test(sql);

/** Without a period, all months are priced. */
export async function withOnePriceList(engine: Engine, prices: PriceList, period?: Period): Promise<Repricing> {
  const billed = await billedRows(engine);
  const tariffs = await tariffsIn(engine, `(${billed}) x${period ? ` WHERE ${during(period)}` : ''}`, prices);
  const changed = tariffs.flatMap((tariff) => {
    const rates = ratesFor(tariff, prices);
    return rates ? { tariff, rates } : [];
  });
  const machines = (some: typeof changed) => [...new Set(some.map(({ tariff }) => tariff.machine))].sort();
  const tables = changed.length > 0 ? pricedTables(engine, billed, changed, prices) : {};
  return {
    engine: { ...engine, query: (sql) => engine.query(withTables(sql, tables)) },
    usage: changed.length > 0 ? 'usage' : `(${billed})`,
    repriced: machines(changed),
    estimated: machines(changed.filter(({ tariff, rates }) => tariff.price_list === null && rates.input !== null)),
  };
}

/**
 * The rows of `usage` for each export and month where that file is there and has all the rows of `spend`. Elsewhere,
 * as from an older release, the rows of `spend`.
 */
async function billedRows(engine: Engine): Promise<string> {
  const { qualify } = engine;
  const columns = Object.entries(USAGE.columns);
  const padded = columns.map(([name, { type }]) =>
    name in SPEND.columns ? `"${name}"` : `CAST(NULL AS ${type}) AS "${name}"`,
  );
  // An older release may have declared Trino's tables.
  const { rows: tables } = await engine.query('SHOW TABLES');
  if (!tables.some((row) => Object.values(row).includes('usage')))
    return `SELECT ${padded.join(', ')} FROM ${qualify('spend')}`;
  const whole = `SELECT id FROM (
    SELECT export_id || file_month AS id, CASE WHEN file_table = 'usage' THEN -file_rows ELSE file_rows END AS row_count,
      CASE WHEN file_table = 'usage' THEN file_bytes ELSE 0 END AS bytes
    FROM ${qualify('exports')} WHERE file_table IN ('spend', 'usage')
    UNION ALL SELECT regexp_extract(path, '([0-9a-f]+)[.]parquet$', 1) || regexp_extract(path, '.*month=([0-9a-z-]+)', 1), 0, -bytes
    FROM ${qualify('usage_sizes')}
  ) listed GROUP BY 1 HAVING sum(row_count) = 0 AND sum(bytes) = 0`;
  // Second copies are left out once, after the union, since Trino works them out anew for each view that is named.
  const chosen = `(SELECT b.* FROM (
      SELECT ${columnList(USAGE)}, true AS is_usage FROM ${qualify('usage_files')}
      UNION ALL SELECT ${padded.join(', ')}, false FROM ${qualify('spend_files')}
    ) b LEFT JOIN (${whole}) w ON w.id = b.export_id || b.month WHERE b.is_usage = (w.id IS NOT NULL))`;
  return withoutCopies(USAGE, qualify, chosen);
}

/** The columns of a table `x`, some of them by other expressions. */
function columnsOf(table: string, replaced: Record<string, string>): string {
  const { columns = {} } = TABLES.find(({ name }) => name === table) ?? {};
  return Object.keys(columns)
    .map((name) => `${replaced[name] ?? `x."${name}"`} AS "${name}"`)
    .join(', ');
}

const forKinds = (expression: (kind: string) => string) =>
  Object.fromEntries(KINDS.map((kind) => [`${kind}_usd`, expression(kind)]));
const sumOf = (parts: Record<string, string>) => Object.values(parts).join(' + ');
const doubleSql = (value: number | null) => (value === null ? 'CAST(NULL AS DOUBLE)' : value.toExponential());

function pricedTables(
  { qualify }: Engine,
  billed: string,
  changed: { tariff: Tariff; rates: NewRates }[],
  prices: PriceList,
): Record<string, string> {
  const byTariff = new Map(changed.map((each) => [each.tariff.tariff, each]));
  const values = [...byTariff.values()].map(({ tariff, rates }) => {
    const numbers = [...KINDS.map((kind) => rates[kind]), rates.hour_surcharge, rates.search].map(doubleSql);
    return `(${sqlString(tariff.tariff)}, ${rates.isFactor}, ${numbers.join(', ')})`;
  });
  const rateNames = ['tariff', 'is_factor', ...KINDS.map((kind) => `${kind}_rate`), 'hour_surcharge', 'search_rate'];
  const parts = forKinds((kind) => {
    const hourWrites = kind === 'cache_write' ? ' + coalesce(x.cache_write_1h_tokens, 0) * r.hour_surcharge' : '';
    return `CASE WHEN r.tariff IS NULL THEN x.${kind}_usd WHEN r.is_factor THEN x.${kind}_usd * r.${kind}_rate
      ELSE x.${kind}_tokens * r.${kind}_rate${hourWrites} END`;
  });
  // The four parts leave out only web searches.
  const searches = `CASE WHEN r.is_factor THEN (x.cost_usd - (${sumOf(forKinds((kind) => `x.${kind}_usd`))})) * r.search_rate
    ELSE coalesce(x.web_searches, 0) * r.search_rate END`;
  const cost = `CASE WHEN r.tariff IS NULL THEN x.cost_usd ELSE ${sumOf(parts)} + ${searches} END`;
  const scaled = (name: string) =>
    `CASE WHEN r.tariff IS NULL THEN x.${name} ELSE (${cost}) * coalesce(x.${name} / nullif(x.cost_usd, 0), 0) END`;
  const dollars = {
    ...parts,
    cost_usd: cost,
    saving_usd: scaled('saving_usd'),
    hour_cache_usd: scaled('hour_cache_usd'),
  };
  const repriced = `(SELECT ${columnsOf('usage', dollars)}, x.cost_usd AS exported_usd, r.tariff
    FROM (${billed}) x LEFT JOIN ccsleuth_rates r ON r.tariff = ${tariffKey(prices)})`;

  /** Joins each row to what the repriced rows with the same keys add up to, as `p`. */
  const joined = (table: string, keys: string[], sums: string[], replaced: Record<string, string>) => {
    const keyOf = (row: string) => keys.map((key) => key.replace('#', `${row}.`));
    const same = keyOf('x').map((key, index) => `p.key${index} = ${key}`);
    return `SELECT ${columnsOf(table, replaced)} FROM ${qualify(table)} x LEFT JOIN (
      SELECT ${keyOf('y')
        .map((key, index) => `${key} AS key${index}`)
        .join(', ')}, ${sums.map((name) => `sum(y.${name}) AS ${name}`).join(', ')}
      FROM ${repriced} y WHERE y.tariff IS NOT NULL GROUP BY ${keyOf('y').join(', ')}) p ON ${same.join(' AND ')}`;
  };
  const ifRepriced = (name: string, value: string) => `CASE WHEN p.key0 IS NULL THEN x.${name} ELSE ${value} END`;
  const inProportion = (...names: string[]) =>
    Object.fromEntries(
      names.map((name) => [name, ifRepriced(name, `x.${name} * p.cost_usd / nullif(p.exported_usd, 0)`)]),
    );
  const byTokens = forKinds((kind) =>
    ifRepriced(
      `${kind}_usd`,
      `p.${kind}_usd * coalesce(x.${kind}_tokens / nullif(CAST(p.${kind}_tokens AS DOUBLE), 0), 0)`,
    ),
  );
  const searchShare = `(p.cost_usd - (${sumOf(forKinds((kind) => `p.${kind}_usd`))})) / p.turns`;
  const totals = ['cost_usd', 'exported_usd'];
  const ofPrompt = ['#month', '#session_id', "coalesce(#prompt_id, '')"];
  return {
    ccsleuth_rates: `SELECT * FROM (VALUES ${values.join(', ')}) AS r (${rateNames.join(', ')})`,
    usage: `SELECT ${columnsOf('usage', {})} FROM ${repriced} x`,
    spend: `SELECT ${columnsOf('spend', {})} FROM ${repriced} x`,
    savings: `SELECT * FROM (${joined('savings', [...ofPrompt, '#ts'], totals, inProportion('usd', 'turns_usd'))}) x WHERE usd IS NOT NULL`,
    tool_calls: joined('tool_calls', ofPrompt, totals, inProportion('cost_usd')),
    turns: joined(
      'turns',
      [...ofPrompt, '#model', 'substr(#ts, 1, 16)'],
      [...totals, 'turns', ...KINDS.flatMap((kind) => [`${kind}_usd`, `${kind}_tokens`])],
      {
        ...byTokens,
        ...inProportion('rebuild_usd'),
        cost_usd: ifRepriced('cost_usd', `${sumOf(byTokens)} + ${searchShare}`),
      },
    ),
  };
}

/** Puts the tables that the query names in a WITH before it. They take one line, so that errors name the right one. */
function withTables(sql: string, tables: Record<string, string>): string {
  const bare = sql.replace(LITERALS_AND_COMMENTS, (part) => (part.startsWith('"') ? part : ' '.repeat(part.length)));
  const start = /^\s*(?:with(?:\s+recursive)?\b|(?=select\b|from\b|table\b|\())/i.exec(bare)?.[0];
  const isUsed = (name: string) =>
    new RegExp(`\\b${name}\\b`, 'i').test(bare) && !new RegExp(`\\b${name}"?\\s+as\\s*\\(`, 'i').test(bare);
  const used = Object.keys(tables).filter(isUsed);
  if (start === undefined || used.length === 0) return sql;
  const definitions = ['ccsleuth_rates', ...used].map((name) => `${name} AS (${tables[name]?.replace(/\n\s*/g, ' ')})`);
  const [before, after] = [sql.slice(0, start.length), sql.slice(start.length)];
  return start.trim() === '' ? `WITH ${definitions.join(', ')} ${sql}` : `${before} ${definitions.join(', ')},${after}`;
}
