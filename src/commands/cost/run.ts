import type { Context } from '../../invocation/context.js';
import { askedPeriod, periodsToReview } from './asked-period.js';
import { type Chargeback, chargeback } from './chargeback.js';
import { chargebackCsv, chargebackPage } from './chargeback-page.js';
import type { Grouping } from './command.js';
import { turnSpan } from './daily-work.js';
import { costReport } from './data.js';
import { costPage } from './page.js';

export async function review(context: Context): Promise<void> {
  const asked = await askedPeriod(context);
  const { archive } = await context.open();
  const span = turnSpan(archive, { since: null, until: null });
  const periods = periodsToReview(asked, span, context.zone.name, new Date());
  const withText = context.format !== 'html';
  const request = { prices: context.requirePrices(), periods, span, zone: context.zone, withText };
  const report = costReport(archive, request);
  const by = context.options.by as Grouping | undefined;
  const html = context.format === 'html' ? await import('./html.js') : undefined;
  if (by) {
    const shared = chargeback(archive, report, request, by);
    if (html) context.write(html.chargebackHtml(context.masked(shared)));
    else await context.print(shared, { page: (data: Chargeback) => chargebackPage(data), csv: chargebackCsv });
  } else if (html) context.write(html.costHtml(context.masked(report)));
  else await context.print(report, { page: (data) => costPage(data, context.format === 'table') });
  context.check(report.shifts.some(({ recent }) => recent));
}
