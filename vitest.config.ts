import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/scratch.ts',
    setupFiles: 'test/support/skip-fsync.ts',
    // The clock sets process.env.TZ, which worker threads ignore.
    pool: 'forks',
    // Tests share no state but real folders, so the source is loaded once a worker.
    isolate: false,
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
