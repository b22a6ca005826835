/** What `import ... from 'etrace'` gives. */
export { type ErrorCode, EtraceError } from './core/errors.ts'
export type { CommandName, Input, OpenedJournal, OpenOptions, Result, WriteOptions } from './front/library.ts'
export { openJournal } from './front/library.ts'
