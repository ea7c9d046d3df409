import path from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  define: {
    WITH_PARSER: 'true',
    BUILD_ID: '"test"',
    BUNDLE_DIR: JSON.stringify(path.resolve(import.meta.dirname, 'dist')),
  },
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    setupFiles: 'test/support/isolate.ts',
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
