// Makes an archive that another version of ccsleuth, or another price list, last updated ready for this one.
import type { Database } from '../database/connect.js';
import { readSetting, writeSetting } from '../database/settings.js';
import { recreateDerived } from '../derived/create.js';
import { adoptFactVersions } from '../facts/versions.js';
import { nameOwnMachine } from '../machines.js';

export interface Makers {
  /** The hash of the analysis, and the fingerprint of the prices. */
  analysis: string;
  prices: string;
}

export function adopt(db: Database, { analysis, prices }: Makers): void {
  db.transaction(() => {
    const isSameAnalysis = readSetting(db, 'derived_by') === analysis;
    if (isSameAnalysis && readSetting(db, 'priced_by') === prices) return;
    if (!isSameAnalysis) {
      nameOwnMachine(db);
      adoptFactVersions(db);
      recreateDerived(db);
    }
    db.exec('UPDATE session_keys SET stale = NOT forgotten');
    writeSetting(db, 'derived_by', analysis);
    writeSetting(db, 'priced_by', prices);
  }).immediate();
}
