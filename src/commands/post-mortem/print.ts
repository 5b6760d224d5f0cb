import type { Session } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import type { Context } from '../../cli/context.js';
import type { RewindDetail } from '../rewinds/data.js';
import { rewindPostMortem, sessionPostMortem } from './data.js';
import { rewindPostMortemPage, rewindTitle, sessionPostMortemPage, sessionTitle } from './page.js';

export async function printRewindPostMortem(context: Context, archive: Archive, rewind: RewindDetail): Promise<void> {
  await context.print(await rewindPostMortem(archive, rewind), { page: rewindPostMortemPage, title: rewindTitle });
}

export async function printSessionPostMortem(context: Context, archive: Archive, session: Session): Promise<void> {
  const report = await sessionPostMortem(archive, session, context.limit(Infinity));
  await context.print(report, { page: sessionPostMortemPage, title: sessionTitle });
  context.check(report.timeline.totals.unsafe_rewinds > 0);
}
