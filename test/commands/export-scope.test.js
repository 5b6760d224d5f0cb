// What an export leaves out on request, and what it calls a repository.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { remoteName } from '../../src/sources/project/remote.js';
import { ENV, tempDir, workspace } from '../support/cli.js';
import { dearSession, exportAs, teamJson, withPrompt } from './team-support.js';

const turnsIn = (folder) =>
  Object.fromEntries(
    teamJson(folder, '--sql', 'SELECT repository, count(*) AS n FROM turns GROUP BY 1').map((row) =>
      Object.values(row),
    ),
  );

const inProject = (project, turns, options) =>
  dearSession(project, turns, { project: `/home/ann/${project}`, ...options });

test('--project takes other work out of the folder, and holds for later exports until --all', () => {
  const folder = tempDir();
  const archive = exportAs(
    'ann',
    folder,
    inProject('shop', 1),
    inProject('shop/.worktrees/x', 2),
    inProject('diary', 4),
    inProject('api', 8),
  );
  archive.text('export', folder, '--project', 'shop', '--project', '/home/ann/api');
  expect(turnsIn(folder)).toEqual({ shop: 3, api: 8 });
  const elsewhere = tempDir();
  expect(archive.text('export', elsewhere)).toContain('Only work in shop, /home/ann/api is exported');
  expect(teamJson(elsewhere, '--sql', 'SELECT count(*) AS n FROM sessions')).toEqual([{ n: 3 }]);
  expect(archive.attempt('export', folder, '--project', 'nope').status).toBe(1);
  archive.text('export', folder, '--all');
  expect(turnsIn(folder)).toEqual({ shop: 3, api: 8, diary: 4 });
});

test('a part of a name does not take in a later project', () => {
  const folder = tempDir();
  const archive = workspace(inProject('webshop', 1));
  archive.text('export', folder, '--project', 'shop');
  inProject('shopping-list', 2).save(archive.dir);
  archive.text('export', folder);
  expect(turnsIn(folder)).toEqual({ webshop: 1 });
});

test('--since cuts a session, and is remembered', () => {
  const folder = tempDir();
  const long = withPrompt(inProject('shop', 1).wait(86_400), 2);
  const archive = exportAs('ann', folder, long, inProject('diary', 4));
  archive.text('export', folder, '--since', '2026-11-11');
  archive.text('export', folder);
  expect(teamJson(folder).rows).toMatchObject([{ cost_usd: 50, sessions: 1, prompts: 1, incomplete: false }]);
  expect(teamJson(folder, '--sql', 'SELECT count(*) AS n FROM prompts')).toEqual([{ n: 1 }]);
});

function cloneOf(url, name = 'clone') {
  const folder = join(tempDir(), name);
  execFileSync('git', ['init', '-q', folder], { env: ENV });
  execFileSync('git', ['-C', folder, 'remote', 'add', 'origin', url], { env: ENV });
  return folder;
}

test.each([
  ['git@example.com:team/shop.git', 'shop'],
  ['https://ann:token@example.com/team/shop.js/', 'shop.js'],
  ['ssh://git@example.com:22/shop.git', 'shop'],
  ['example.com:shop', 'shop'],
  ['https://token@example.com', null],
])('the remote %s is called %s', (url, name) => expect(remoteName.answer(cloneOf(url))).toBe(name));

test('clones under different folder names are one repository', () => {
  const folder = tempDir();
  const inner = join(cloneOf('https://ann:token@example.com/team/shop', 'shop-2'), 'web');
  mkdirSync(inner);
  exportAs('ann', folder, dearSession('ann', 1, { project: inner }));
  exportAs('bob', folder, dearSession('bob', 2, { project: cloneOf('git@example.com:team/shop.git', 'work') }));
  expect(turnsIn(folder)).toEqual({ shop: 3 });
});
