// Makes the plan for what the user named.

import { caseOf, type Evidenced, gather, withEarlierVersions } from '../../archive/case.js';
import { earlierVersions } from '../../archive/earlier-versions.js';
import { LiveHistories } from '../../archive/live.js';
import type { Archive } from '../../archive/queries.js';
import { isOwnHistory } from '../../archive/records.js';
import type { Context } from '../../invocation/context.js';
import { absolute, placesOf } from '../../invocation/places.js';
import { folderPath } from '../../model/paths.js';
import { pathsToSeek } from '../../recovery/listed.js';
import type { PlanOptions } from '../../recovery/plan.js';
import { plan } from '../../recovery/plan.js';
import { realFolder } from '../../sources/project/location.js';
import { Spellings } from '../../sources/project/spelling.js';
import type { Choice } from './choose.js';
import { relocationFor } from './root.js';

/** The plan for the first of the choices that changed anything. */
export async function firstPlan(context: Context, archive: Archive, all: Choice[], way: PlanOptions['way']) {
  const [{ db }, { data }] = [archive, context.places];
  const root = typeof context.options.root === 'string' ? folderPath(absolute(context.options.root)) : null;
  const relocation = root ? relocationFor(archive, (all[0] as Choice).sessionId, root) : undefined;
  const histories = new LiveHistories(db, relocation);
  const gathered = new Map<string, Evidenced>();
  for (let place = 0; ; place++) {
    const choice = all[place] as Choice;
    const live = histories.of(choice.sessionId);
    const incident = choice.incidentIn(live);
    const evidenced = gathered.get(choice.sessionId) ?? (await gather(db, data, live, incident.since));
    gathered.set(choice.sessionId, evidenced);
    const isOwn = isOwnHistory(db, choice.sessionId, placesOf({}).folders);
    const onlyWithin =
      way === 'apply' && !isOwn ? realFolder(relocation?.to ?? new Spellings().onDisk(context.cwd)) : undefined;
    const options = { takesInexact: context.options.inexact === true, way, onlyWithin };
    let found = caseOf(evidenced, incident);
    let planned = plan(found, options);

    const paths = pathsToSeek(found, planned);
    const earlier = paths.length > 0 ? await earlierVersions(db, data, live, paths, incident) : [];
    if (earlier.length > 0) {
      found = caseOf(withEarlierVersions(evidenced, earlier), incident);
      planned = plan(found, options);
    }
    if (planned.length > 0 || place === all.length - 1) return { found, choice, planned, live, isOwn };
  }
}
