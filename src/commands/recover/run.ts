// Runs `recover`: finds what is meant, makes the plan, and prints its patch or carries it out.

import type { Archive } from '../../archive/queries.js';
import { Failure, UsageError } from '../../failure.js';
import type { Context } from '../../invocation/context.js';
import { absolute, placesOf } from '../../invocation/places.js';
import { warn } from '../../invocation/stderr.js';
import { folderPath, isWithin, resolvePath } from '../../model/paths.js';
import { printable, printableJson } from '../../output/cells.js';
import { render } from '../../output/formats/render.js';
import type { Page } from '../../output/page.js';
import { catchUp } from '../../recorder/catch-up.js';
import type { Case } from '../../recovery/case.js';
import { copiesOf, editsOf } from '../../recovery/edits.js';
import { patchOf } from '../../recovery/patch-text.js';
import { aimOf, type PlannedFile } from '../../recovery/plan.js';
import { privacyTest } from '../../recovery/private-files.js';
import { isSavedRun } from '../../recovery/saved.js';
import type { FileEdit } from '../../recovery/writer.js';
import { relativeTo } from '../../sources/project/disk.js';
import { realFolder } from '../../sources/project/location.js';
import type { RepairAim } from '../../sources/recorder/entries.js';
import { RecorderPlaces } from '../../sources/recorder/places.js';
import { findCall } from '../show/find.js';
import { sourceOptionsOf } from './advice.js';
import type { Choice } from './choose.js';
import { callChoice, promptChoice, rewindChoice } from './choose.js';
import { type Recovery, recovery } from './data.js';
import { firstPlan } from './first-plan.js';
import { fileChoices } from './one-file.js';
import { nextSteps, recoveryPage } from './page.js';
import { evidentRoot } from './root.js';
import { failIfSkipped, undo, writeBack, writeCopies, writeNoted } from './write-back.js';

interface RecoverOptions {
  prompt?: string;
  only?: boolean;
  call?: string;
  file?: string;
  at?: string;
  inexact?: boolean;
  apply?: boolean;
  to?: string;
  root?: string;
  undo?: string;
}

/** Saved copies are named by their day, and no rewind's id starts like that. */
const SAVED_RUN = /^\d{4}-\d\d-\d\d-/;

export async function run(context: Context, rewind: string | undefined): Promise<void> {
  const options = context.options as RecoverOptions;
  checkOptions(options, rewind);
  const { data, own, folders } = context.places;
  if (options.undo !== undefined && (isSavedRun(data, options.undo) || SAVED_RUN.test(options.undo))) {
    if (options.to !== undefined) throw new UsageError('--to goes with a rewind, and not with a run of --apply.');
    return undo(context, options.undo);
  }

  const at = await momentOf(context);
  if (own && context.options.ingest !== false) catchUp(new RecorderPlaces(data), folders[0] as string);
  const { archive } = await context.open();
  const way = options.to !== undefined ? 'copy' : options.apply || options.undo !== undefined ? 'apply' : 'patch';
  const choices = await choicesOf(context, archive, rewind, at);
  const { found, choice, planned, live, isOwn } = await firstPlan(context, archive, choices, way);
  const asking = {
    command: choice.command,
    sourceOptions: sourceOptionsOf(context.options),
    isOwn,
    evidentRoot: found.disk ? null : evidentRoot(archive, choice.sessionId, context.cwd),
  };
  const account = recovery(found, choice.sessionId, planned, asking);
  context.check(account.totals.cannot > 0);
  if (way === 'copy') await copyOut(context, account, found, planned);
  else if (way === 'patch') await printPatch(context, account, patchOf(found, printableFiles(context, found, planned)));
  else {
    // The journals belong to the user's own history, and to the project in the place where it was.
    const isNoted = own && isOwn && options.root === undefined;
    const edits = editsOf(found, planned, live.investigation.journal?.snapshots ?? []);
    await carryOut(context, account, edits, isNoted ? aimOf(found.incident, planned) : undefined);
  }
}

/** A pipe or a file gets the whole patch. A screen does not, and nor does Claude, which reads what its commands print. */
function printableFiles(context: Context, found: Case, planned: PlannedFile[]): PlannedFile[] {
  const { out, showSecrets } = context.options;
  if (out || showSecrets || !(process.stdout.isTTY || process.env.CLAUDECODE)) return planned;
  const isPrivate = privacyTest(found.workedOut.records, placesOf({}).folders);
  return planned.filter((file) => {
    if (file.path === null || !isPrivate(file.path, patchOf(found, [file]))) return true;
    warn(`${file.path} is private, so its lines are not printed. Use --apply, --out or --show-secrets.`);
    return false;
  });
}

function checkOptions({ prompt, only, call, file, at, undo: saved }: RecoverOptions, rewind: string | undefined): void {
  const given = [rewind, prompt, call, file, saved].filter((value) => value !== undefined);
  if (given.length !== 1 || given[0] === '')
    throw new UsageError('Name one thing to take back: a rewind (or "last"), --prompt ID, --call ID or --file PATH.');
  if (at !== undefined && file === undefined) throw new UsageError('--at goes with --file.');
  if (only && prompt === undefined) throw new UsageError('--only goes with --prompt.');
}

/** A period starts on a whole minute, and a minute can hold several calls. */
async function momentOf(context: Context): Promise<string | undefined> {
  const minute = (await context.period('at'))?.start;
  const seconds = /\d:\d\d:(\d\d(?:\.\d+)?)/.exec(String(context.options.at))?.[1] ?? 0;
  return minute && new Date(Date.parse(minute) + Math.round(Number(seconds) * 1000)).toISOString();
}

async function choicesOf(context: Context, archive: Archive, rewind = '', at?: string): Promise<Choice[]> {
  const { prompt, only = false, call, file, root, undo: undone } = context.options as RecoverOptions;
  if (undone !== undefined) return [rewindChoice(archive, undone, context.cwd, true)];
  if (prompt !== undefined) return [promptChoice(archive, prompt, only)];
  // Under --root, a file is named by where it is now, and its records go by the end of its path.
  if (file !== undefined && root !== undefined && isWithin(folderPath(absolute(root)), resolvePath(context.cwd, file)))
    return fileChoices(
      archive,
      context.places.data,
      relativeTo(folderPath(absolute(root)), resolvePath(context.cwd, file)),
      context.cwd,
      at,
    );
  if (file !== undefined)
    return fileChoices(archive, context.places.data, file.startsWith('~') ? absolute(file) : file, context.cwd, at);
  if (call === undefined) return [rewindChoice(archive, rewind, context.cwd)];
  const { session_id, call_id } = await findCall(archive, call, context.cwd);
  return [callChoice(archive, session_id, call_id)];
}

const printJson = (context: Context, data: object) =>
  context.write(`${printableJson(JSON.stringify(data, null, 2))}\n`);

/** To stderr, so that stdout holds the patch alone. */
async function tell(context: Context, account: Recovery, page: (masked: Recovery) => Page): Promise<void> {
  const format = context.format === 'plain' ? 'plain' : 'table';
  const screen = { ...context.screen(), colour: false };
  // Not through `warn`, which would mask the page again and spoil its commands.
  process.stderr.write(await render(context.masked(account), { page }, format, screen, context.zone));
}

async function printPatch(context: Context, account: Recovery, patch: string): Promise<void> {
  // A patch is of use only byte for byte, so it is not masked unless it is going to a screen.
  if (context.format === 'json') return printJson(context, { ...context.masked(account), patch });
  const onScreen = process.stdout.isTTY && !context.options.out;
  const shown = onScreen ? context.masked(patch).split('\t').map(printable).join('\t') : patch;
  context.write(shown);
  if (onScreen && patch) warn('');
  await tell(context, account, (masked) => [...recoveryPage(masked, context.zone, 'patch'), ...nextSteps(masked)]);
  if (shown !== patch)
    warn('Parts of the patch are masked or escaped on screen. Use --out or a pipe to get it exactly.');
}

async function copyOut(context: Context, account: Recovery, { project }: Case, planned: PlannedFile[]): Promise<void> {
  const folder = realFolder(folderPath(absolute(context.options.to as string)));
  await tell(context, account, (masked) => recoveryPage(masked, context.zone, 'copy'));
  const edits = copiesOf(project, planned, folder);
  const copied = edits.length > 0 ? writeCopies(folder, edits) : null;
  if (context.format === 'json') printJson(context, context.masked({ ...account, copied }));
  failIfSkipped(folder, copied?.skipped ?? []);
}

async function carryOut(context: Context, account: Recovery, edits: FileEdit[], repair?: RepairAim): Promise<void> {
  const { project, with_root } = account;
  const hint = with_root
    ? `You seem to be in a copy of it:\n  ${with_root} --apply`
    : 'Name its new place with --root, or write the old versions to a folder with --to.';
  if (!account.checked_against_disk)
    throw new Failure(`${project} is not on this machine, so nothing can be written. ${hint}`);
  await tell(context, account, (masked) => recoveryPage(masked, context.zone, 'plan'));
  const origin = { project, session: account.session_id, database: context.places.database, repair };
  if (edits.length === 0 && repair?.isWhole) writeNoted(context, origin, []);
  const applied = edits.length > 0 ? await writeBack(context, origin, edits) : null;
  if (context.format === 'json') printJson(context, context.masked({ ...account, applied }));
  failIfSkipped(project, applied?.skipped ?? []);
}
