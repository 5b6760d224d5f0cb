import { sum } from 'd3-array';
import { Zone } from '../../model/time/zone.js';
import { dollars } from '../../output/amounts.js';
import { heading, list, type Page, subheading, table, text } from '../../output/page.js';
import { count, percent, plural, someOf, usd } from '../../output/words.js';
import type { LimitHit, LimitKind } from './limits.js';
import { SAVING_KINDS } from './saving-kinds.js';
import { sessionName } from './titles.js';

const LIMITS: Record<LimitKind, { name: string; span: string }> = {
  session: { name: 'Session limit', span: 'its five-hour window' },
  weekly: { name: 'Weekly limit', span: 'the seven days before' },
  monthly: { name: 'Monthly spend limit', span: 'that month' },
  unnamed: { name: 'Usage limit', span: 'its five-hour window' },
};

const MOST_NAMED = 3;

function avoidable({ savings, cost_usd }: LimitHit): string | false {
  const total = sum(savings, (saving) => saving.usd);
  if (!cost_usd || usd(total) === usd(0)) return false;
  const kinds = savings
    .filter((saving) => usd(saving.usd) !== usd(0))
    .map((saving) => `${SAVING_KINDS[saving.name as keyof typeof SAVING_KINDS].title} (${usd(saving.usd)})`);
  return `Avoidable, ${usd(total)} (${percent(total / cost_usd)}): ${someOf(kinds, MOST_NAMED)}.`;
}

function whatFilled(hit: LimitHit, zone: Zone): Page {
  const { span } = LIMITS[hit.limit];
  if (hit.turns === 0) return [text(`This review holds no turn from ${span}, so the limit was filled elsewhere.`)];
  const sessions = hit.top_sessions.slice(0, MOST_NAMED).map((top) => `${sessionName(top)} (${dollars(top.cost_usd)})`);
  if (hit.sessions > MOST_NAMED) sessions.push(`${count(hit.sessions - MOST_NAMED)} more`);
  const models = hit.models.map(({ model, cost_usd }) => `${model} (${dollars(cost_usd)})`);
  const lines = [`Sessions: ${someOf(sessions, Infinity)}.`, `Models: ${someOf(models, MOST_NAMED)}.`, avoidable(hit)];
  const cost = hit.cost_usd === null ? 'ran on unpriced models' : `cost ${usd(hit.cost_usd)}`;
  return [
    text(`In ${span}, from ${zone.minute(hit.since)} until then, ${plural(hit.turns, 'turn')} ${cost}.`),
    list(lines.filter((line) => line !== false)),
  ];
}

/** What filled each of the `detailed` latest, after a table of all if there are more. */
export function limitBlocks({ limits, timezone }: { limits: LimitHit[]; timezone: string }, detailed: number): Page {
  if (limits.length === 0) return [];
  const zone = new Zone(timezone);
  const severalMachines = new Set(limits.map(({ machine }) => machine)).size > 1;
  const nameOf = (hit: LimitHit) => `${LIMITS[hit.limit].name}${severalMachines ? ` of ${hit.machine}` : ''}`;
  return [
    heading('What used up the limit'),
    text(
      `A usage limit was hit ${limits.length === 1 ? 'once' : `${count(limits.length)} times`}. ` +
        'Limits are not counted in dollars, so list prices are only a guide, and use on other devices counts too.',
    ),
    limits.length > detailed &&
      table(limits, [
        ['Hit at', 'fixed', (hit) => zone.minute(hit.ts)],
        ['Limit', 'text', nameOf],
        ['Sessions', 'count', (hit) => hit.sessions],
        ['Cost', 'usd', (hit) => dollars(hit.cost_usd)],
        ['Avoidable', 'usd', (hit) => sum(hit.savings, (saving) => saving.usd)],
      ]),
    ...limits
      .slice(-detailed)
      .flatMap((hit) => [subheading(`${nameOf(hit)}, hit at ${zone.minute(hit.ts)}`), ...whatFilled(hit, zone)]),
  ];
}
