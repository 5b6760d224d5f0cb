import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { Option } from 'commander';
import {
  type CommandSpec,
  checkOption,
  outputOptions,
  PROJECT_OPTION,
  SOURCE_OPTIONS,
} from '../../invocation/command.js';
import { absolute } from '../../invocation/places.js';
import { defaultManagedFolder } from '../../sources/project/settings.js';
import { RecorderPlaces } from '../../sources/recorder/places.js';

const hasSettings = (folder: string): boolean =>
  ['settings.json', 'remote-settings.json'].some((name) => existsSync(join(folder, name)));

export const doctor: CommandSpec = {
  usage: 'doctor',
  summary: "Check Claude Code's settings for risks, and list what could not be read",
  group: 'upkeep',
  options: [
    new Option('--managed-settings <folder>', "read managed settings from this folder, not the system's"),
    checkOption('if a setting is a risk'),
    PROJECT_OPTION,
    ...SOURCE_OPTIONS,
    ...outputOptions(),
  ],
  examples: ['doctor --demo', 'doctor', 'doctor --project shop --check'],
  async run(context) {
    const [{ doctorReport }, { doctorPage }, { recorderStatus }] = await Promise.all([
      import('./data.js'),
      import('./page.js'),
      import('../../recorder/status.js'),
    ]);
    const { archive } = await context.open();
    const { folders, own, data } = context.places;
    const { demo, managedSettings } = context.options;
    const { project } = archive.filter;
    const config = folders.find(hasSettings) ?? (own ? (folders[0] as string) : null);
    const onThisMachine = {
      managed: typeof managedSettings === 'string' ? absolute(managedSettings) : defaultManagedFolder(),
      project: project && isAbsolute(project) ? project : process.cwd(),
    };
    // The samples are no part of this machine, so its settings say nothing about them.
    const places = demo ? { managed: null, project: null, config } : { ...onThisMachine, config };
    const recorder = own ? recorderStatus(new RecorderPlaces(data), folders[0] as string) : null;
    const report = doctorReport(archive, context.places, places, demo ? {} : process.env, recorder);
    await context.print(report, { page: doctorPage });
    context.check(report.totals.risks > 0);
  },
};
