import { delimiter, join } from 'node:path';
import { defineConfig } from 'vitest/config';

if (process.platform === 'darwin') {
  process.env.PATH = join(import.meta.dirname, 'test/support/macos') + delimiter + process.env.PATH;
}

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    maxWorkers: '100%',
    // Some tests start the real program many times, which takes a while on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
