import { Failure, UsageError } from '../../failure.js';
import type { Context } from '../../invocation/context.js';
import { absolute } from '../../invocation/places.js';
import { type Asked, askedPeriod } from '../cost/asked-period.js';
import type { Grouping } from '../cost/command.js';
import { printResult } from '../sql/print.js';
import { teamChargeback, teamChargebackCsv } from './chargeback.js';
import { type TeamReport, teamReview } from './data.js';
import { trinoDdl } from './ddl.js';
import type { Engine } from './engine.js';
import { teamChargebackPage, teamPage, teamTitle } from './page.js';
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
    if (sql === undefined) await printReview(context, engine, asked);
    else await printQuery(context, engine, sql);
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

async function printQuery(context: Context, engine: Engine, sql: string): Promise<void> {
  const priced = mayReadDollars(sql) ? (await withOnePriceList(engine, context.requirePrices())).engine : engine;
  await printResult(context, await priced.query(sql));
}

async function printReview(context: Context, engine: Engine, asked: Asked): Promise<void> {
  const { zone, format } = context;
  const reviewed = await teamReview(engine, { asked, zone, now: new Date(), prices: context.requirePrices() });
  const { report } = reviewed;
  const by = context.options.by as Grouping | undefined;
  // A script must not take "no data" for "no shift".
  if (context.options.check && report.totals.turns + report.previous.turns === 0)
    throw new Failure('There is nothing to check.');
  if (by) {
    const shown = { page: teamChargebackPage, title: teamTitle, csv: teamChargebackCsv };
    await context.print(await teamChargeback(reviewed, by, zone), shown);
  } else if (format === 'html') context.write((await import('./html.js')).teamHtml(context.masked(report), zone));
  else
    await context.print<TeamReport>(report, {
      page: (data) => teamPage(data, zone, format === 'table'),
      title: teamTitle,
    });
  context.check(report.shifts.some(({ recent }) => recent));
}
