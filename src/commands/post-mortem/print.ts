import type { ArchivedSession } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import type { Context } from '../../invocation/context.js';
import type { RewindDetail } from '../rewind-report/data.js';
import { withoutRepeatedSecrets } from '../summary/repeated-secrets.js';
import { rewindPostMortem, sessionPostMortem } from './data.js';
import { rewindPostMortemPage, rewindTitle, sessionPostMortemPage, sessionTitle } from './page.js';

export async function printRewindPostMortem(context: Context, archive: Archive, rewind: RewindDetail): Promise<void> {
  const report = await rewindPostMortem(archive, rewind, context.options.showSecrets === true);
  await context.print(report, { page: rewindPostMortemPage, title: rewindTitle });
}

export async function printSessionPostMortem(
  context: Context,
  archive: Archive,
  session: ArchivedSession,
): Promise<void> {
  const report = await sessionPostMortem(
    archive,
    session,
    context.limit(Infinity),
    context.options.showSecrets === true,
  );
  const shown = await withoutRepeatedSecrets(context, archive, session.session_id, report);
  await context.print(shown, { page: sessionPostMortemPage, title: sessionTitle });
  context.check(report.timeline.totals.unsafe_rewinds > 0);
}
