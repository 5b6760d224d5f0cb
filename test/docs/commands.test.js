// docs/reference/commands.md is made from the commands themselves. After changing one, run this test with --update.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/commands/index.js';
import { overview } from '../../src/commands/overview/command.js';
import { GROUPS, REPORT_OPTIONS } from '../../src/invocation/command.js';
import { ROOT } from '../support/cli.js';
import { read } from '../support/manual.js';

const SHARED = REPORT_OPTIONS.map(({ long }) => long);

const INTRODUCTION = `# Commands

This page lists each command with the options that are its own. [Options](options.md) explains those that commands
share, and the formats and exit codes. Add \`--help\` to any command to see examples.`;

function optionLine({ flags, description, argChoices }) {
  const choices = argChoices ? ` (${argChoices.map((choice) => `\`${choice}\``).join(', ')})` : '';
  return `- \`${flags}\`: ${description}${choices}`;
}

function section(spec, parent = 'ccsleuth') {
  const usage = `${parent} ${spec.usage}`.trim();
  const own = spec.options.filter(({ long }) => !SHARED.includes(long));
  const hasHtml = spec.options.some(({ long, argChoices }) => long === '--format' && argChoices.includes('html'));
  return [
    `### \`${usage}\``,
    `${spec.summary.replace(/\.$/, '')}.${hasHtml ? ' With `--format html` it makes a web page.' : ''}`,
    ...(own.length > 0 ? [own.map(optionLine).join('\n')] : []),
    ...(spec.subcommands ?? []).flatMap((subcommand) => section(subcommand, usage)),
  ];
}

test('the page of commands is up to date', async () => {
  const groups = Object.entries(GROUPS).flatMap(([group, heading]) => [
    `## ${heading.replace(/:$/, '')}`,
    ...COMMANDS.filter((spec) => (spec.group ?? 'upkeep') === group).flatMap((spec) => section(spec)),
  ]);
  const page = [INTRODUCTION, '## The overview', ...section(overview), ...groups].join('\n\n');
  await expect(`${page}\n`).toMatchFileSnapshot(join(ROOT, 'docs/reference/commands.md'));
});

test.each(SHARED)('%s is on the page of options', (flag) => {
  expect(read('docs/reference/options.md')).toMatch(new RegExp(`\`${flag}[ \`]`));
});
