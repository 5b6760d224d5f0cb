// `ingest --keep-days` and `--keep-gb`. The choice is stored, since every later run must keep to it.
import { existsSync } from 'node:fs';
import { chosenLimits, DEFAULT_LIMITS, limitsFile } from '../../archive/kept/limits.js';
import { Failure, UsageError } from '../../failure.js';
import type { Context } from '../../invocation/context.js';
import { isOwnArchive } from '../../invocation/places.js';
import { replaceFile } from '../../recorder/store/files.js';
import { KeptFiles } from '../../sources/kept/places.js';

export async function storeLimits(context: Context): Promise<void> {
  const { places } = context;
  if (!places.own || !isOwnArchive(places))
    throw new UsageError('Only your own archive keeps transcripts. Leave out --dir, --demo and --db.');
  const { keepDays, keepGb } = context.options as { keepDays?: number; keepGb?: number };
  const before = chosenLimits(places.data);
  const { days, gigabytes } = before ?? DEFAULT_LIMITS;
  const limits = { days: keepDays ?? days, gigabytes: keepGb ?? gigabytes };
  const isLower = !before || limits.days < days || limits.gigabytes < gigabytes;
  if (isLower && existsSync(new KeptFiles(places.data).folder)) {
    const question = 'Remove the kept transcripts that are past the new limit? They may be the only copies.';
    if (!(await context.confirm(question))) throw new Failure('Nothing was changed. Answer "y", or add --yes.');
  }
  replaceFile(limitsFile(places.data), `${JSON.stringify(limits)}\n`);
}
