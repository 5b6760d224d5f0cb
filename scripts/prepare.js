// npm runs this before it packs the package or installs it from git, and after `npm ci`. It builds, and first
// installs the build's tools if npm has not.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, realpathSync, renameSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

/** What the user asked of the outer npm, and which must not apply to the tools. */
const OUTER_SETTINGS = /^npm_config_(global|location|prefix|allow_scripts|dry_run|omit)$/i;

/**
 * For `npm install --global git+…`, npm makes a temporary clone and runs `npm install` there to get the tools. That
 * inner run inherits `--global` by mistake. So it installs no tools, moves the half-made installation aside, and puts
 * a link to the clone in its place, which would lead nowhere once the clone is gone. This puts the installation back.
 */
function undoLinkToTemporaryClone() {
  const { _PACOTE_NO_PREPARE_: isInnerRun, npm_config_global_prefix: prefix } = process.env;
  if (!isInnerRun || !prefix) return;
  const packages = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules');
  const installed = join(packages, 'ccsleuth');
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync('.')) return;
  const movedAside = readdirSync(packages).find((name) => /^\.ccsleuth-\w{8}$/.test(name));
  unlinkSync(installed);
  if (movedAside) renameSync(join(packages, movedAside), installed);
  else mkdirSync(installed);
  // The outer run may have unpacked a dependency through the link.
  if (existsSync('node_modules')) cpSync('node_modules', join(installed, 'node_modules'), { recursive: true });
}

function installTools() {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_SETTINGS.test(name)));
  // The build needs no SQLite, so none is compiled. `npm pack` keeps stdout for the name of its file.
  const args = [process.env.npm_execpath, 'ci', '--include=dev', '--ignore-scripts'];
  execFileSync(process.execPath, args, { env, stdio: ['ignore', process.stderr, process.stderr] });
}

undoLinkToTemporaryClone();
if (!existsSync('node_modules/rolldown')) installTools();
await import('./build.js');
