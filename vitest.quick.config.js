// `npm run test:quick`: the tests of plain functions, the import rules, and one way through the whole program.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { defineConfig } from 'vitest/config';
import whole from './vitest.config.js';

/** Whether the file imports `child_process`, itself or through a helper of the tests. */
function runsPrograms(file) {
  const imports = [...readFileSync(file, 'utf8').matchAll(/^(?:import|\}).* from '(.+)';$/gm)].map(([, name]) => name);
  const helpers = imports.filter((name) => name.startsWith('.')).map((name) => posix.join(posix.dirname(file), name));
  return (
    imports.includes('node:child_process') || helpers.some((path) => path.startsWith('test/') && runsPrograms(path))
  );
}

const ofFunctions = readdirSync('test', { recursive: true })
  .map((name) => `test/${name.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('.test.js') && !file.endsWith('/fuzz.test.js') && !runsPrograms(file));

const project = (name, settings) => ({ test: { ...whole.test, name, ...settings } });

export default defineConfig({
  test: {
    projects: [
      // They change nothing that another could see, so the source is loaded once for many files.
      project('functions', { include: ofFunctions, isolate: false }),
      project('program', { include: ['test/architecture.test.js', 'test/platform/rewind.test.js'] }),
    ],
  },
});
