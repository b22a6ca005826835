import { defineConfig } from 'vitest/config'

/** These start many processes or play out many days. `npm test` leaves them to `.ci/checks/slow.sh`. */
const SLOW = [
  'test/agents/non-interference.test.ts',
  'test/import/fuzz.test.ts',
  'test/manual/examples.test.ts',
  'test/schedule/{catch-up,confined,failure,tick,two-weeks}.test.ts',
  'test/store/{concurrency,crash,long-journal,systems}.test.ts',
  'test/structure/budgets.test.ts',
  'test/sync/sync.test.ts',
]

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: 'quick', include: ['test/**/*.test.ts'], exclude: SLOW } },
      { extends: true, test: { name: 'slow', include: SLOW } },
    ],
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
