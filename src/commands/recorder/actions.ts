import { existsSync } from 'node:fs';
import type { Context } from '../../cli/context.js';
import { warn } from '../../cli/stderr.js';
import { Failure, UsageError } from '../../failure.js';
import { lead, list, text } from '../../output/page.js';
import { entriesFor, isMentioned, readSettings, settingsFile } from '../../recorder/claude-settings.js';
import { configFoldersToClear, install, uninstall } from '../../recorder/install.js';
import { CONTENT_DAYS, MAX_STORE_BYTES } from '../../recorder/limits.js';
import { bytesIn, prune } from '../../recorder/prune.js';
import { hasGit, recorderStatus } from '../../recorder/status.js';
import { RecorderPlaces } from '../../sources/recorder/places.js';
import { sizeOf, statusPage } from './page.js';

const DECLINED = 'Nothing was changed. Answer "y", or add --yes.';

function placesOf({ places }: Context) {
  // Someone who adds --demo expects to be playing, and must not find their own settings changed.
  if (!places.own)
    throw new UsageError(
      'The recorder works on your own Claude Code, so it takes no --demo or --dir. To name another config folder, set CLAUDE_CONFIG_DIR.',
    );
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
    'Claude Code, secrets such as .env included. Only you can read them. They',
    `take up to ${sizeOf(MAX_STORE_BYTES)} and stay for ${CONTENT_DAYS} days, in`,
    `  ${places.store}`,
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
  const hasSnapshots = existsSync(places.store);
  const removed = [
    ...folders.map((folder) => `the two entries in ${settingsFile(folder)}`),
    ...(existsSync(places.plugin) ? [`the plugin in ${places.plugin}`] : []),
    ...(hasSnapshots && !keepSnapshots ? [`${sizeOf(bytesIn(places.store))} of snapshots in ${places.store}`] : []),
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
        lead(removed.length > 0 ? 'The recorder is uninstalled.' : 'The recorder was not installed.'),
        hasSnapshots && keepSnapshots && text('Its snapshots stay until you run `ccsleuth recorder prune`.'),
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
  const before = bytesIn(places.store);
  if (before > 0 && !hasGit()) throw new Failure('Pruning needs git, which is not on the PATH.');
  explainingFileErrors('prune the snapshots', () =>
    prune(places, { days: context.options.days as number | undefined }),
  );
  const left = bytesIn(places.store);
  const freed = Math.max(0, before - left);
  await context.print(
    { freed_bytes: freed, store_bytes: left },
    { page: () => [lead(`Freed ${sizeOf(freed)}. The recorder now holds ${sizeOf(left)}.`)] },
  );
}
