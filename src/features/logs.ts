/** Every log there is, for the commands that treat them all alike: validate, export and merge. */

import type { Log } from '../journal/journal.ts'
import { undoneLog } from '../journal/undone.ts'
import { blockLog } from '../journal/write.ts'
import { requestLog } from './batch/requests.ts'
import { careLog } from './care/flags.ts'
import { muteLog } from './care/quiet-days.ts'
import { forgottenLog } from './forget/log.ts'
import { gFeedbackLog, gLog, predictionLog } from './g/g.ts'
import { importLog } from './imports/log.ts'
import { decisionLog } from './loop/decisions.ts'
import { feedbackLog, feedbackStateLog } from './loop/feedback.ts'
import { notificationLog } from './loop/notifications.ts'
import { questionLog } from './loop/questions.ts'
import { receiptLog } from './loop/receipts.ts'
import { memoryLog } from './memory/log.ts'
import { summaryLog } from './memory/summaries.ts'
import { padLog } from './mood/pad.ts'
import { notionLog } from './notion/log.ts'
import { deviceLog } from './trackers/devices.ts'
import { eventLog } from './trackers/events.ts'
import { scoreLog } from './trackers/scores.ts'
import { xpLog } from './xp/xp.ts'

export const LOGS: Log[] = [
  blockLog,
  importLog,
  questionLog,
  feedbackLog,
  feedbackStateLog,
  decisionLog,
  receiptLog,
  notificationLog,
  padLog,
  xpLog,
  gLog,
  predictionLog,
  gFeedbackLog,
  deviceLog,
  eventLog,
  scoreLog,
  notionLog,
  requestLog,
  undoneLog,
  forgottenLog,
  memoryLog,
  summaryLog,
  careLog,
  muteLog,
]
