// Reads the scripts and task definitions that a command runs. What is read stays in the archive, so only files that
// hold code are read, and of a file of settings only the parts about tasks are kept.
import { posix } from 'node:path';
import type * as Toml from 'smol-toml';
import type * as Yaml from 'yaml';
import { attempt } from '../../attempt.js';
import { fieldOf } from '../../effects/tasks/json.js';
import type { ReadDisk } from '../../effects/trace/disk.js';
import { readProjectFile } from './files.js';
import type { Project, Question } from './lookups.js';

const MAX_KEPT_LENGTH = 1 << 16;
const CODE = /\.(?:sh|bash|zsh|py|[cm]?[jt]s|mk|just)$|\/(?:(?:GNU)?makefile|\.?justfile)$|\/\.husky\/[^/]+$/i;
const NOT_THE_PROJECTS = /^\/(?:dev|proc|sys|usr|bin|etc)\/|\/(?:node_modules|site-packages)\//;
const MAY_HOLD_SECRETS = /(?:^|[._-])(?:env|secrets?|credentials?)(?:[._-]|$)/i;
const TASK_FIELDS = [
  'run',
  'depends',
  'depends_post',
  'alias',
  'file',
  'dir',
  'sources',
  'cmd',
  'cmds',
  'deps',
  'status',
];

const picked = (value: unknown, keys: string[]): object =>
  Object.fromEntries(keys.map((key) => [key, fieldOf(value, key)]));

/** Leaves out a task's `env` and the like. */
function tasksOf(settings: unknown): string {
  const tasks = Object.entries(fieldOf(settings, 'tasks') ?? {}).map(([name, task]) => [
    name,
    typeof task === 'object' && !Array.isArray(task) ? picked(task, TASK_FIELDS) : task,
  ]);
  return JSON.stringify({ tasks: Object.fromEntries(tasks) });
}

/** Comments keep it from being JSON, and two plain values are all that is wanted. */
function compilerOutput(text: string): string {
  const settings = text.replace(/^\s*(?:\/\/|\/\*).*/gm, '');
  return JSON.stringify({
    outDir: /"outDir": *"([^"]*)"/.exec(settings)?.[1],
    noEmit: /"noEmit": *true/.test(settings),
  });
}

const SETTINGS: [path: RegExp, keep: (text: string) => string][] = [
  [/\/package\.json$/, (text) => JSON.stringify(picked(JSON.parse(text), ['name', 'scripts']))],
  [/\/\.?mise(?:\/config)?\.toml$/, (text) => tasksOf((require('smol-toml') as typeof Toml).parse(text))],
  [/\/taskfile\.ya?ml$/i, (text) => tasksOf((require('yaml') as typeof Yaml).parse(text, { logLevel: 'error' }))],
  [/\/tsconfig[^/]*\.json$/, compilerOutput],
  [/\/\.git\/config$/, (text) => /hooksPath = .+/i.exec(text)?.[0] ?? ''],
];

function keptOf(path: string, text: string): string | undefined {
  const [, keep] = SETTINGS.find(([pattern]) => pattern.test(path)) ?? [];
  if (keep) return attempt(() => keep(text));
  const isCode = (CODE.test(path) || text.startsWith('#!')) && !text.includes('\0');
  return isCode && !MAY_HOLD_SECRETS.test(posix.basename(path)) ? text : undefined;
}

interface Definition {
  text: string;
  modified: string;
  /** When the disk was read. */
  seen: string;
}

/** The subject is a path. To ask again, a line with the time of the last answer is added. */
const definition: Question<Definition> = {
  name: 'definition',
  answer(subject) {
    const [path = ''] = subject.split('\n');
    const file = NOT_THE_PROJECTS.test(path) ? null : readProjectFile(path);
    const text = file ? keptOf(path, file.text) : undefined;
    if (!file || text === undefined || text.length > MAX_KEPT_LENGTH) return null;
    return { text, modified: file.modified, seen: new Date().toISOString() };
  },
};

/** Archives and some file systems keep only whole seconds, so such a time may be up to a second too early. */
const latestMeaningOf = (time: string): string => time.replace(/\.000Z$/, '.999Z');

/** The disk as it bears on a command that started at `ranAt`. Without that time, no file is known to be unchanged. */
export function diskAt(project: Project, ranAt = ''): ReadDisk {
  return (path) => {
    let answer = project.ask(definition, path);
    // A session that has gone on since the last look needs a new one.
    while (answer && answer.seen < ranAt && ranAt < new Date().toISOString()) {
      const newer = project.ask(definition, `${path}\n${answer.seen}`);
      if (!newer) break;
      answer = newer;
    }
    if (!answer) return null;
    return { text: answer.text, isUnchanged: latestMeaningOf(answer.modified) < ranAt && ranAt <= answer.seen };
  };
}
