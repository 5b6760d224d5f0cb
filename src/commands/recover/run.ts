// Runs `recover`: finds what is meant, makes the plan, and prints its patch or carries it out.
import type { Archive } from '../../archive/queries.js';
import type { Context } from '../../cli/context.js';
import { absolute } from '../../cli/places.js';
import { warn } from '../../cli/stderr.js';
import { Failure, UsageError } from '../../failure.js';
import { printable, printableJson } from '../../output/cells.js';
import type { Page } from '../../output/page.js';
import { render } from '../../output/render.js';
import { findCall } from '../show/find.js';
import { sourceOptionsOf } from './advice.js';
import type { FileEdit } from './apply.js';
import { patchOf, type Recovery, recovery } from './data.js';
import { IncidentFiles } from './files.js';
import { callsIncident, type Incident, promptIncident, rewindIncident } from './incident.js';
import { fileIncidents } from './one-file.js';
import { nextSteps, recoveryPage } from './page.js';
import { type PlannedFile, plan } from './plan.js';
import { failIfSkipped, undo, writeBack } from './write-back.js';

interface Choices {
  prompt?: string;
  only?: boolean;
  call?: string;
  file?: string;
  at?: string;
  inexact?: boolean;
  apply?: boolean;
  undo?: string;
}

export async function run(context: Context, rewind: string | undefined): Promise<void> {
  const choices = context.options as Choices;
  checkChoices(choices, rewind);
  if (choices.undo !== undefined) return undo(context, choices.undo);

  const at = await momentOf(context);
  const { archive } = await context.open();
  const { files, planned } = await firstPlan(context, archive, await incidentsOf(context, archive, rewind, at));
  const account = recovery(files, planned, sourceOptionsOf(context.options));
  context.check(account.totals.cannot > 0);
  if (choices.apply) await carryOut(context, account, planned);
  else await printPatch(context, account, patchOf(files, planned));
}

function checkChoices({ prompt, only, call, file, at, undo: saved }: Choices, rewind: string | undefined): void {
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

async function incidentsOf(context: Context, archive: Archive, rewind = '', at?: string): Promise<Incident[]> {
  const { prompt, only = false, call, file } = context.options as Choices;
  if (prompt !== undefined) return [promptIncident(archive, prompt, only)];
  if (file !== undefined) return fileIncidents(archive, file.startsWith('~') ? absolute(file) : file, context.cwd, at);
  if (call === undefined) return [rewindIncident(archive, rewind, context.cwd)];
  const { session_id, call_id } = await findCall(archive, call, context.cwd);
  return [callsIncident(archive, session_id, [call_id])];
}

/** The plan for the first of the incidents that changed anything. */
async function firstPlan(
  context: Context,
  archive: Archive,
  [incident, ...others]: Incident[],
): Promise<{ files: IncidentFiles; planned: PlannedFile[] }> {
  const { inexact = false, apply = false } = context.options as Choices;
  const files = await IncidentFiles.of(archive, incident as Incident);
  const planned = plan(files, { takesInexact: inexact, writesDirectly: apply });
  return planned.length > 0 || others.length === 0 ? { files, planned } : firstPlan(context, archive, others);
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

async function carryOut(context: Context, account: Recovery, planned: PlannedFile[]): Promise<void> {
  const { project } = account;
  if (!account.checked_against_disk)
    throw new Failure(
      `${project} is not on this machine, so nothing can be written. Leave out --apply to get a patch.`,
    );
  await tell(context, account, (masked) => recoveryPage(masked, context.zone, 'plan'));
  const edits = planned.flatMap(({ path, cause, rebuilt }): FileEdit | [] => {
    const edit = rebuilt?.edits[0];
    return path && !cause && edit && 'from' in edit ? { path, ...edit } : [];
  });
  const applied = edits.length > 0 ? await writeBack(context, project, edits) : null;
  if (context.format === 'json') printJson(context, context.masked({ ...account, applied }));
  failIfSkipped(project, applied?.skipped ?? []);
}
