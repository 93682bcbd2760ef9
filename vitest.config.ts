import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    isolate: false,
    maxWorkers: '100%',
    setupFiles: ['src/testing/seed.ts'],
    // babylon-mmd imports without file extensions, which Node alone cannot resolve.
    server: { deps: { inline: ['babylon-mmd'] } },
  },
});
