/** Whether a task is done is read from the folder, since an agent that did nothing exits 0 too. */

import { type Day, isoWeek } from '../../core/days.ts'
import { blockText } from '../../document/note.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Task } from '../../journal/settings.ts'
import { isFlagged } from '../care/flags.ts'
import { lastPrediction } from '../g/g.ts'
import { pendingFeedback } from '../loop/feedback.ts'
import { notificationLog } from '../loop/notifications.ts'

const TESTS: Record<Task, (folder: Journal, day: Day) => string | false> = {
  calibrate: (folder, day) =>
    !folder.records(notificationLog, day).some((record) => record.channel === 'note') &&
    `no outreach is stored for ${day}`,
  feedback(folder) {
    const pending = pendingFeedback(folder).map((record) => record.id)
    const more = pending.length > 3 ? ` and ${pending.length - 3} more` : ''
    return pending.length > 0 && `feedback is still pending: ${pending.slice(0, 3).join(', ')}${more}`
  },
  daily(folder, day) {
    const note = folder.note(day)
    return !(note && blockText(note, 'ai:headline').trim()) && `${day} has no headline`
  },
  g: (folder, day) => !lastPrediction(folder, day) && `${day} has no G prediction`,
  audit(folder, day) {
    const report = `audits/${isoWeek(day)}.md`
    return !folder.readFile(report) && `the week's report, ${report}, does not exist`
  },
}

/** Undefined if the task is done for that day. A day of crisis is rightly left unscored. */
export const whatIsMissing = (folder: Journal, task: Task, day: Day): string | undefined =>
  (task === 'daily' || task === 'g') && isFlagged(folder, day) ? undefined : TESTS[task](folder, day) || undefined
