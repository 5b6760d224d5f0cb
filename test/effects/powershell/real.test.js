// Checks the parser, the tables and the predicted files against PowerShell itself, where `pwsh` is on the PATH.
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { ALIASES, CMDLETS } from '../../../src/effects/powershell/cmdlets/index.ts';
import { Unparsed } from '../../../src/effects/powershell/syntax/scanner.ts';
import { parsePowerShell } from '../../../src/effects/powershell/syntax/statements.ts';
import { Budget } from '../../../src/effects/trace/budget.ts';
import { matcherOf } from '../../../src/model/pattern.ts';
import { ENV, tempDir } from '../../support/cli.js';
import { put } from '../../support/session.js';
import { effectsOf } from './notation.js';
import { BY_PATTERN, EXACT, FILES, SYNTAX } from './real-cases.js';

const env = { ...ENV, POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
const hasPowerShell = process.platform !== 'win32' && spawnSync('pwsh', ['-Version'], { env }).status === 0;
const SOURCES = [...EXACT, ...BY_PATTERN, ...SYNTAX];

function contents(folder) {
  const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return new Map(files.filter((file) => statSync(file).isFile()).map((file) => [file, readFileSync(file, 'utf8')]));
}

function nodesIn(tree) {
  if (typeof tree !== 'object' || tree === null) return [];
  return [tree, ...Object.values(tree).flatMap(nodesIn)];
}

function outline(source) {
  try {
    const nodes = nodesIn(parsePowerShell(source, new Budget()));
    const named = nodes.filter(({ type, name }) => type === 'command' && name.type === 'literal');
    const redirects = nodes.flatMap((node) => node.redirects ?? []).length;
    return { isValid: true, commands: named.map(({ name }) => name.value).sort(), redirects };
  } catch (error) {
    if (error instanceof Unparsed) return { isValid: false };
    throw error;
  }
}

describe.skipIf(!hasPowerShell)('real PowerShell', () => {
  const runs = new Map();
  let answers;

  beforeAll(() => {
    for (const command of [...EXACT, ...BY_PATTERN]) {
      const folder = tempDir();
      for (const name of FILES) put(join(folder, name), `old ${name}\n`);
      runs.set(command, { command, folder, before: contents(folder) });
    }
    const cmdlets = [...CMDLETS.values()].map(({ name }) => name);
    const input = JSON.stringify({ parse: SOURCES, run: [...runs.values()], cmdlets });
    const driver = join(import.meta.dirname, 'driver.ps1');
    answers = JSON.parse(execFileSync('pwsh', ['-NoProfile', '-File', driver], { input, env, cwd: tempDir() }));
  }, 120_000);

  function outcomeOf(command) {
    const { folder, before } = runs.get(command);
    const after = contents(folder);
    const files = [...new Set([...before.keys(), ...after.keys()])].sort();
    const changed = files.filter((file) => before.get(file) !== after.get(file));
    return { files, changed, predicted: effectsOf(command, { cwd: folder }).changes };
  }

  test.each(SOURCES)('parses %j the same way', (source) => {
    const { isValid, commands, redirects } = answers.parsed[SOURCES.indexOf(source)];
    expect(outline(source)).toEqual(isValid ? { isValid, commands: commands.sort(), redirects } : { isValid });
  });

  test.each(EXACT)('changes the predicted files for %j', (command) => {
    const { changed, predicted } = outcomeOf(command);
    for (const change of predicted) expect(change).toMatchObject({ target: 'file', evidence: 'inferred' });
    expect([...new Set(predicted.map(({ path }) => path))].sort()).toEqual(changed);
  });

  test.each(BY_PATTERN)('changes the files that fit the pattern for %j', (command) => {
    const { files, changed, predicted } = outcomeOf(command);
    expect(changed).not.toEqual([]);
    expect(files.filter((file) => predicted.some(({ path }) => matcherOf(path)(file)))).toEqual(changed);
  });

  test('has the same aliases', () => {
    expect(answers.aliases).toMatchObject(Object.fromEntries(ALIASES));
  });

  test('has the listed parameters, and the same ones take a value', () => {
    const withSignature = [...CMDLETS.values()].filter(({ name }) => answers.switches[name]);
    expect(withSignature.length).toBeGreaterThan(80);
    const wrong = withSignature.flatMap(({ name, cmdlet: { positional = [], valued = [], switches = [] } }) =>
      [...positional, ...valued, ...switches]
        .filter((parameter) => answers.switches[name][parameter] !== switches.includes(parameter))
        .map((parameter) => `${name} -${parameter}`),
    );
    expect(wrong).toEqual([]);
  });
});
