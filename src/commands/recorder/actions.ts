import { existsSync } from 'node:fs';
import { Failure } from '../../failure.js';
import type { Context } from '../../invocation/context.js';
import { warn } from '../../invocation/stderr.js';
import { lead, list, text } from '../../output/page.js';
import { entriesFor, isMentioned, readSettings, settingsFile } from '../../recorder/claude-settings.js';
import { prune } from '../../recorder/clean-up/prune.js';
import { savedRuns } from '../../recorder/clean-up/replaced.js';
import { describeFailure } from '../../recorder/clean-up/report.js';
import { hasGit } from '../../recorder/health.js';
import { configFoldersToClear, install, uninstall } from '../../recorder/install.js';
import { hasShell } from '../../recorder/plugin-files.js';
import { recorderStatus } from '../../recorder/status.js';
import { bytesIn } from '../../recorder/store/files.js';
import { CONTENT_DAYS, MAX_STORE_BYTES } from '../../recorder/store/limits.js';
import { RecorderPlaces } from '../../sources/recorder/places.js';
import { prunePage, sizeOf, statusPage } from './page.js';

const DECLINED = 'Nothing was changed. Answer "y", or add --yes.';

function placesOf({ places }: Context) {
  return { places: new RecorderPlaces(places.data), configFolder: places.folders[0] as string };
}

/** Node's own message names the cause and the file. */
function explainingFileErrors(what: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? new Failure(`Cannot ${what}: ${(error as Error).message}`) : error;
  }
}

export async function runInstall(context: Context): Promise<void> {
  const { places, configFolder } = placesOf(context);
  if (!hasGit()) throw new Failure('The recorder needs git, which is not on the PATH. Nothing was changed.');
  // Settings that cannot be read are refused before anything is asked or written.
  readSettings(configFolder);
  const plan = [
    'This copies a Claude Code plugin to',
    `  ${places.plugin}`,
    `and adds two entries to ${settingsFile(configFolder)}:`,
    ...entriesFor(places.plugin).map(({ section, key }) => `  ${section}: ${key}`),
    'From then on it keeps copies of the files in each project where you run',
    'Claude Code, and of files elsewhere that a command is about to change,',
    'secrets such as .env included. Only you can read them. They take up',
    `to ${sizeOf(MAX_STORE_BYTES)} and stay for ${CONTENT_DAYS} days, in`,
    `  ${places.store}`,
    'It has Claude Code ask you before a removal that it could not undo.',
    'It also runs `ccsleuth ingest` in the background, so that your archive has',
    'each transcript before Claude Code deletes it.',
    ...(hasShell() ? [] : ['On this system it needs Claude Code 2.1.139 or later.']),
  ];
  if (context.options.yes) for (const line of plan) warn(line);
  if (!(await context.confirm('Install the recorder?', plan))) throw new Failure(DECLINED);
  explainingFileErrors('install the recorder', () => install(places, configFolder));
  const { state, problems } = recorderStatus(places, configFolder);
  const obstacles = state === 'broken' ? problems : [];
  await context.print(
    { settings: settingsFile(configFolder), plugin: places.plugin, folder: places.store, problems: obstacles },
    {
      page: () => [
        lead(
          obstacles.length > 0
            ? 'The recorder is installed, but cannot record yet.'
            : 'The recorder is installed, and starts with the next Claude Code session.',
        ),
        list(obstacles),
        text(
          '`ccsleuth recorder status` shows whether it is working, and `ccsleuth recorder uninstall` takes it all back.',
        ),
      ],
    },
  );
}

export async function runUninstall(context: Context): Promise<void> {
  const { places, configFolder } = placesOf(context);
  const keepSnapshots = context.options.keepSnapshots === true;
  const folders = configFoldersToClear(places, configFolder).filter((folder) => isMentioned(readSettings(folder)));
  const wasInstalled = folders.length > 0 || existsSync(places.plugin);
  const hasSnapshots = existsSync(places.store);
  const hasCopies = savedRuns(places).length > 0;
  const removed = [
    ...folders.map((folder) => `the two entries in ${settingsFile(folder)}`),
    ...(existsSync(places.plugin) ? [`the plugin in ${places.plugin}`] : []),
    ...(hasSnapshots && !keepSnapshots ? [`${sizeOf(bytesIn(places.store))} of snapshots in ${places.store}`] : []),
    ...(hasCopies && !keepSnapshots ? [`the copies that \`recover --apply\` saved in ${places.replaced}`] : []),
  ];
  if (removed.length > 0) {
    const plan = ['This removes', ...removed.map((what) => `  ${what}`)];
    if (!(await context.confirm('Uninstall the recorder?', plan))) throw new Failure(DECLINED);
    explainingFileErrors('uninstall the recorder', () => uninstall(places, configFolder, { keepSnapshots }));
  }
  await context.print(
    { removed },
    {
      page: () => [
        lead(wasInstalled ? 'The recorder is uninstalled.' : 'The recorder was not installed.'),
        !wasInstalled && list(removed.map((what) => `Removed ${what}`)),
        hasSnapshots && keepSnapshots && text('Its snapshots stay until you run `ccsleuth recorder prune --days 0`.'),
      ],
    },
  );
}

export async function runStatus(context: Context): Promise<void> {
  const { places, configFolder } = placesOf(context);
  await context.print(recorderStatus(places, configFolder), { page: (status) => statusPage(status, context.zone) });
}

export async function runPrune(context: Context): Promise<void> {
  const { places } = placesOf(context);
  const size = () => bytesIn(places.store) + bytesIn(places.replaced);
  const before = size();
  const pruned = prune(places, { days: context.options.days as number | undefined });
  await context.print(
    {
      freed_bytes: Math.max(0, before - size()),
      store_bytes: bytesIn(places.store),
      expired_sessions: pruned.expiredSessions,
      expired_applies: pruned.expiredRuns,
      dropped: pruned.dropped,
      clean_up_failures: pruned.failures,
    },
    { page: (report) => prunePage(report, context.zone) },
  );
  if (pruned.failures.length > 0)
    throw new Failure([...pruned.failures.map(describeFailure), 'What it had not removed is kept.'].join('\n'));
}
