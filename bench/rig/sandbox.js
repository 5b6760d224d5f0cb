// Runs a script of the rig inside sandbox.sh.
import { execFile } from 'node:child_process';
import { hostname } from 'node:os';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const SANDBOX = fileURLToPath(new URL('sandbox.sh', import.meta.url));
const NAMESPACES = ['--net', '--mount', '--pid', '--uts', '--ipc', '--fork', '--kill-child'];
const TIME_LIMIT_MS = 10 * 60_000;

/** Gives what the script printed. */
export async function inSandbox({ client, product, modules, result }, script, ...args) {
  const command = ['node', `/opt/product/bench/rig/${script}`, ...args];
  const env = {
    PATH: '/usr/sbin:/usr/bin:/sbin:/bin',
    NODE: process.execPath,
    CLIENT: client,
    PRODUCT: product,
    MODULES: modules,
    RESULT: result,
  };
  // `unshare` ignores a gentler signal.
  const options = { env, timeout: TIME_LIMIT_MS, killSignal: 'SIGKILL', maxBuffer: Infinity };
  return (await promisify(execFile)('unshare', [...NAMESPACES, 'bash', SANDBOX, ...command], options)).stdout;
}

/** Stories and the scorer remove folders under /home/dev, which on a real machine could be someone's. */
export function requireSandbox() {
  if (hostname() === 'devbox' && import.meta.url.startsWith('file:///opt/product/')) return;
  throw new Error('This runs only inside the sandbox. Use `npm run bench:accuracy`.');
}
