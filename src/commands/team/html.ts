import type { Zone } from '../../model/time/zone.js';
import { toHtml } from '../../output/html/document.js';
import { heading } from '../../output/page.js';
import { splitFigure } from '../cost/html.js';
import { savingsBlocks } from '../cost/savings-page.js';
import type { TeamReport } from './data.js';
import { closingNote, costBlocks, habitBlocks, openingBlocks, teamTitle } from './page.js';

const MACHINES_SHOWN = 100;

export const teamHtml = (report: TeamReport, zone: Zone): string =>
  toHtml(teamTitle(report), [
    ...openingBlocks(report),
    ...(report.previous.turns > 0 ? [heading('Why it moved'), ...splitFigure(report)] : []),
    ...savingsBlocks(report),
    ...costBlocks(report, MACHINES_SHOWN),
    ...habitBlocks(report, zone, MACHINES_SHOWN),
    closingNote(report),
  ]);
