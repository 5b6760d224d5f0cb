import { Option } from 'commander';
import { findSession } from '../../archive/lookup.js';
import {
  type CommandSpec,
  checkOption,
  limitOption,
  outputOptions,
  SOURCE_OPTIONS,
  UNDATED_FILTER_OPTIONS,
} from '../../invocation/command.js';
import { FORMATS } from '../../output/formats/render.js';

export const session: CommandSpec = {
  usage: 'session [id]',
  summary: 'Sum up what a session did, worst first, or as HTML or Markdown give its post-mortem',
  group: 'incident',
  options: [
    new Option('--transcript', "print the session's own records, unmasked, to resume it").conflicts([
      'format',
      'json',
      'limit',
      'check',
      'timeline',
    ]),
    new Option('--timeline', 'list all that happened in order, instead of the summary'),
    checkOption('if the session had an unsafe rewind'),
    limitOption('lines in each part of the summary, or events'),
    ...UNDATED_FILTER_OPTIONS,
    ...SOURCE_OPTIONS,
    ...outputOptions([...FORMATS, 'html']),
  ],
  examples: ['session --demo', 'session last --timeline', 'session 039a --format html --out post-mortem.html'],
  async run(context, id) {
    const { archive } = await context.open();
    const chosen = findSession(archive, id ?? archive.filter.session ?? 'last', context.cwd);
    if (context.options.transcript) {
      const { printTranscript } = await import('./transcript.js');
      await printTranscript(context, archive, chosen);
      return;
    }
    if (context.format === 'html' || context.format === 'md') {
      const { printSessionPostMortem } = await import('../post-mortem/print.js');
      await printSessionPostMortem(context, archive, chosen);
      return;
    }
    const [{ timelineOf }, { timelinePage }, { sessionSummary }, { sessionSummaryPage }] = await Promise.all([
      import('../timeline/data.js'),
      import('../timeline/page.js'),
      import('../summary/data.js'),
      import('../summary/page.js'),
    ]);
    const timeline = timelineOf(archive, chosen, context.limit(300));
    const { withoutRepeatedSecrets } = await import('../summary/repeated-secrets.js');
    const hidden = <Report>(report: Report) => withoutRepeatedSecrets(context, archive, chosen.session_id, report);
    // Programs read the events from plain text and from CSV.
    const showsOnlyEvents = context.format !== 'json' && (context.format !== 'table' || context.options.timeline);
    if (showsOnlyEvents) await context.print(await hidden(timeline), { page: timelinePage });
    else {
      const report = { ...timeline, summary: await sessionSummary(archive, timeline) };
      const limit = context.options.limit === undefined ? undefined : context.limit(0);
      await context.print(await hidden(report), { page: (shown, zone) => sessionSummaryPage(shown, zone, limit) });
    }
    context.check(timeline.totals.unsafe_rewinds > 0);
  },
};
