/** A wrong call of the baseline: one line, and exit 2. */
export class UsageError extends Error {}
