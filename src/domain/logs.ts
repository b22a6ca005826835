/** Every log there is, for the commands that treat them all alike: validate, export and merge. */
import type { Log } from './folder.ts'
import { gFeedbackLog, gLog, predictionLog } from './models/g.ts'
import { padLog } from './models/pad.ts'
import { xpLog } from './models/xp.ts'
import { blockLog } from './notes/write.ts'

export const LOGS: Log[] = [blockLog, padLog, xpLog, gLog, predictionLog, gFeedbackLog]
