import type { Context } from '../../cli/context.js';
import { UsageError } from '../../failure.js';
import { loadPrices } from '../../prices/index.js';
import { chargeback } from './chargeback.js';
import { chargebackCsv, chargebackPage } from './chargeback-page.js';
import type { Grouping } from './command.js';
import { turnSpan } from './daily-work.js';
import { type Asked, costReport, periodsToReview } from './data.js';
import { costPage } from './page.js';

async function askedPeriod(context: Context): Promise<Asked> {
  const { month, quarter } = context.options;
  if (typeof quarter === 'string' && !/q/i.test(quarter)) {
    throw new UsageError(`--quarter "${quarter}": not a quarter. Write it as 2026-Q4.`);
  }
  if (typeof month === 'string' && /q|^\d{4}$/i.test(month)) {
    throw new UsageError(`--month "${month}": not a month. For a longer period use --quarter, or --since and --until.`);
  }
  const whole = await context.period('quarter');
  return {
    month: (await context.period('month'))?.start,
    since: (whole ?? (await context.period('since')))?.start,
    until: (whole ?? (await context.period('until')))?.end,
  };
}

export async function review(context: Context): Promise<void> {
  const asked = await askedPeriod(context);
  const { archive } = await context.open();
  const span = turnSpan(archive, { since: null, until: null });
  const periods = periodsToReview(asked, span, context.zone.name, new Date());
  const report = costReport(archive, loadPrices(context.places.prices), periods, span, context.zone);
  const by = context.options.by as Grouping | undefined;
  const html = context.format === 'html' ? await import('./html.js') : undefined;
  if (by) {
    const shared = chargeback(archive, report, periods, by);
    if (html) context.write(html.chargebackHtml(context.masked(shared)));
    else await context.print(shared, { page: (data) => chargebackPage(data), csv: chargebackCsv });
  } else if (html) context.write(html.costHtml(context.masked(report)));
  else await context.print(report, { page: (data) => costPage(data, context.format === 'table') });
  context.check(report.shifts.some(({ recent }) => recent));
}
