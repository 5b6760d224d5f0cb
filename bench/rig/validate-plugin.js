// Installs the recorder inside the sandbox, and has Claude Code check its plugin. In use, Claude Code skips a mod that
// it finds fault with and says nothing.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { requireSandbox } from './sandbox.js';

requireSandbox();
const { plugin } = JSON.parse(execFileSync('ccsleuth', ['recorder', 'install', '--yes', '--json'], { stdio: 'pipe' }));
for (const folder of [plugin, join(plugin, 'ccsleuth')]) {
  const { status, stdout, stderr } = spawnSync('claude', ['plugin', 'validate', folder], { encoding: 'utf8' });
  // A plugin whose mod was not found would pass too.
  if (status !== 0 || !stdout.includes('session.load')) throw new Error(`${folder} is not valid:\n${stdout}${stderr}`);
  console.log(`Claude Code accepts ${folder}.`);
}
