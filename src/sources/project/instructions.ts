// Instructions that Claude Code loads only when a file that they apply to is opened.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { object, text, texts } from '../fields.js';
import type { Question } from './lookups.js';

export interface PathRule {
  path: string;
  /** Relative to the project. */
  globs: string[];
}

const NAMES = ['CLAUDE.md', 'CLAUDE.local.md'];
const MAX_RULES = 200;
const MAX_BYTES = 1 << 18;
const FRONT_MATTER = /^---\r?\n(.*?)\r?\n---/s;
const COMMA_OUTSIDE_BRACES = /,(?![^{}]*\})/;

/** The subject is a folder, and the answer the paths of its own instructions. */
export const folderInstructions: Question<string[]> = {
  name: 'folder-instructions',
  answer: (folder) => NAMES.map((name) => posix.join(folder, name)).filter(isReadable),
};

/** The subject is the project's folder. Rules that name no paths are always loaded, and are left out. */
export const pathRules: Question<PathRule[]> = {
  name: 'path-rules',
  answer(project) {
    const rules = markdownFilesUnder(posix.join(project, '.claude/rules')).slice(0, MAX_RULES).filter(isReadable);
    return rules.map((path) => ({ path, globs: globsOf(path) })).filter((rule) => rule.globs.length > 0);
  },
};

function isReadable(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_BYTES;
  } catch {
    return false;
  }
}

function markdownFilesUnder(folder: string): string[] {
  try {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.md'));
    return names.sort().map((name) => posix.join(folder, name.replaceAll('\\', '/')));
  } catch {
    return [];
  }
}

function globsOf(path: string): string[] {
  try {
    const [, frontMatter] = FRONT_MATTER.exec(readFileSync(path, 'utf8')) ?? [];
    if (!frontMatter) return [];
    const yaml = require('yaml') as typeof import('yaml');
    const { paths } = object(yaml.parse(frontMatter, { logLevel: 'error' }));
    const globs = text(paths)?.split(COMMA_OUTSIDE_BRACES) ?? texts(paths);
    return globs.map((glob) => glob.trim()).filter(Boolean);
  } catch {
    // A rule that cannot be read is not known to apply to anything.
    return [];
  }
}
