import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { COMMANDS } from '../../src/commands/index.js';
import { overview } from '../../src/commands/overview/command.js';
import { ROOT } from './cli.js';

export const read = (path) => readFileSync(join(ROOT, path), 'utf8');
export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name.replaceAll(sep, '/')}`),
];

/** Each command with its name; the overview's is ''. */
export const ALL_COMMANDS = [overview, ...COMMANDS].map((command) => ({
  ...command,
  name: command.usage.split(' ')[0],
}));

/** A test that needs the program is skipped without it, except in CI. */
export const lacks = (program) => !process.env.CI && spawnSync(program, ['--version']).error !== undefined;
