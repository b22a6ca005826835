/** Every log there is, for the commands that treat them all alike: validate, export and merge. */
import type { Log } from './folder.ts'
import { blockLog } from './notes/write.ts'

export const LOGS: Log[] = [blockLog]
