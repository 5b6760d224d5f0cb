import { defineConfig } from 'vitest/config';

// Most tests start the real CLI several times, which takes a while on a busy machine.
export default defineConfig({ test: { include: ['test/**/*.test.js'], testTimeout: 120_000, hookTimeout: 120_000 } });
