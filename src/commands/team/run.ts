import { UsageError } from '../../failure.js';
import type { Context } from '../../invocation/context.js';
import { absolute } from '../../invocation/places.js';
import { type Asked, askedPeriod } from '../cost/asked-period.js';
import { printResult } from '../sql/print.js';
import { teamReport } from './data.js';
import { trinoDdl } from './ddl.js';
import type { Engine } from './engine.js';
import { teamPage, teamTitle } from './page.js';
import { mayReadDollars, withOnePriceList } from './repricing.js';
import { isUrl, parseTrinoAddress } from './trino-address.js';

export async function runTeam(context: Context, source: string): Promise<void> {
  const { sql, ddl, memory } = context.options as { sql?: string; ddl?: string; memory: string };
  if (ddl !== undefined) return printDdl(context, source, ddl);
  const asked = await askedPeriod(context);
  if (asked.since && asked.until && asked.since >= asked.until) throw new UsageError('--since is later than --until.');
  const engine = isUrl(source)
    ? (await import('./trino.js')).openTrino(parseTrinoAddress(source))
    : await (await import('./duckdb.js')).openFolder(absolute(source), memory);
  try {
    const needsPrices = sql === undefined || mayReadDollars(sql);
    const priced = needsPrices ? (await withOnePriceList(engine, context.requirePrices())).engine : engine;
    if (sql === undefined) await printReview(context, priced, asked);
    else await printResult(context, await priced.query(sql));
  } finally {
    engine.close();
  }
}

function printDdl(context: Context, source: string, location: string): void {
  if (!isUrl(source)) {
    throw new UsageError('--ddl is for Trino. Give its address as the source: https://HOST/CATALOG/SCHEMA.');
  }
  context.write(trinoDdl(parseTrinoAddress(source), location));
}

async function printReview(context: Context, engine: Engine, asked: Asked): Promise<void> {
  const { zone, format } = context;
  const report = await teamReport(engine, { asked, zone, now: new Date(), prices: context.requirePrices() });
  if (format === 'html') context.write((await import('./html.js')).teamHtml(context.masked(report), zone));
  else await context.print(report, { page: (data) => teamPage(data, zone, format === 'table'), title: teamTitle });
}
