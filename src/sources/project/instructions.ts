// Instructions that Claude Code loads only when a file that they apply to is opened.
import { readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '../../attempt.js';
import { object, text, texts } from '../records/fields.js';
import { readProjectFile } from './files.js';
import type { Question } from './lookups.js';

export interface PathRule {
  path: string;
  /** Relative to the project. */
  globs: string[];
}

const NAMES = ['CLAUDE.md', 'CLAUDE.local.md'];
const MAX_RULES = 200;
const FRONT_MATTER = /^---\r?\n(.*?)\r?\n---/s;
const COMMA_OUTSIDE_BRACES = /,(?![^{}]*\})/;

/** The subject is a folder, and the answer the paths of its own instructions. */
export const folderInstructions: Question<string[]> = {
  name: 'folder-instructions',
  answer: (folder) => NAMES.map((name) => posix.join(folder, name)).filter((path) => readProjectFile(path)),
};

/** The subject is the project's folder. Rules that name no paths are always loaded, and are left out. */
export const pathRules: Question<PathRule[]> = {
  name: 'path-rules',
  answer(project) {
    const paths = markdownFilesUnder(posix.join(project, '.claude/rules')).slice(0, MAX_RULES);
    // A rule that cannot be read is not known to apply to anything.
    const rules = paths.map((path) => ({ path, globs: attempt(() => globsOf(path)) ?? [] }));
    return rules.filter((rule) => rule.globs.length > 0);
  },
};

function markdownFilesUnder(folder: string): string[] {
  const names = attempt(() => readdirSync(folder, { recursive: true, encoding: 'utf8' })) ?? [];
  return names
    .filter((name) => name.endsWith('.md'))
    .sort()
    .map((name) => posix.join(folder, name.replaceAll('\\', '/')));
}

function globsOf(path: string): string[] {
  const [, frontMatter] = FRONT_MATTER.exec(readProjectFile(path)?.text ?? '') ?? [];
  if (!frontMatter) return [];
  const yaml = require('yaml') as typeof import('yaml');
  const { paths } = object(yaml.parse(frontMatter, { logLevel: 'error' }));
  const globs = text(paths)?.split(COMMA_OUTSIDE_BRACES) ?? texts(paths);
  return globs.map((glob) => glob.trim()).filter(Boolean);
}
