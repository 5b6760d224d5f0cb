// Whether the plugin is installed so that it can work. It is quick, since the overview asks at every run.
import { existsSync } from 'node:fs';
import { Failure } from '../failure.js';
import { findProgram } from '../sources/files/programs.js';
import { GitFailed, git } from '../sources/recorder/git.js';
import type { RecorderPlaces } from '../sources/recorder/places.js';
import { findCcsleuth, readIngestNote } from './background-ingest.js';
import { isMentioned, isSwitchedOn, readSettings, settingsFile } from './claude-settings.js';
import { stateOfCopy } from './install.js';
import { type Installer, readInstallation } from './installation.js';
import { hasShell } from './plugin-files.js';

export interface Health {
  state: 'not-installed' | 'broken' | 'installed';
  /** Each says what to do. */
  problems: string[];
}

const REINSTALL = 'Run `ccsleuth recorder install`.';
const NOT_INSTALLED: Health = { state: 'not-installed', problems: [] };

const broken = (problem: string): Health => ({ state: 'broken', problems: [problem] });

export function healthOf(places: RecorderPlaces, configFolder: string): Health {
  const installation = readInstallation(places);
  const file = settingsFile(configFolder);
  let settings: ReturnType<typeof readSettings>;
  try {
    settings = readSettings(configFolder);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return installation ? broken(`Mend ${file}, which cannot be read.`) : NOT_INSTALLED;
  }
  if (!isMentioned(settings) && !installation?.configFolders.includes(configFolder)) return NOT_INSTALLED;

  const copy = stateOfCopy(places);
  const installer = installation?.installer;
  if (!isSwitchedOn(settings, places.plugin)) return broken(`The plugin is switched off in ${file}. ${REINSTALL}`);
  if (copy === 'incomplete') return broken(`Files of the plugin are missing from ${places.plugin}. ${REINSTALL}`);
  if (settings.disableAllHooks === true)
    return broken(`Remove "disableAllHooks" from ${file}, which stops every hook.`);
  if (installer && !hasNode(installer)) return broken(`Its Node is no longer at ${installer.node}. ${REINSTALL}`);
  if (!hasGit()) return broken('The recorder needs git, which is not on the PATH. Install it.');

  const stopped = whyIngestStopped(places, installer);
  const problems = [
    copy === 'different' && `The plugin is from another version of ccsleuth, and may lack its fixes. ${REINSTALL}`,
    stopped && `The archive has stopped keeping itself current. ${stopped}`,
  ];
  return { state: 'installed', problems: problems.flatMap((problem) => problem || []) };
}

/** The script that starts the hook turns to the PATH once its Node is gone. */
const hasNode = ({ node }: Installer) => existsSync(node) || (hasShell() && findProgram('node') !== null);

function whyIngestStopped(places: RecorderPlaces, installer: Installer | undefined): string | undefined {
  if (!installer) return undefined;
  if (!findCcsleuth(installer)) return `ccsleuth is no longer at ${installer.main}. ${REINSTALL}`;
  const failure = readIngestNote(places).failure?.replace(/\.$/, '');
  return (
    failure && `Its last update failed: ${failure}. If \`ccsleuth ingest\` works, run \`ccsleuth recorder install\`.`
  );
}

export function hasGit(): boolean {
  try {
    git(['--version']);
    return true;
  } catch (error) {
    if (error instanceof GitFailed) return false;
    throw error;
  }
}
