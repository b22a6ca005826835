/** What did not reach the person. A task's test looks only at the folder, and would leave these unsaid. */
import { addDays, type Day } from '../../core/days.ts'
import type { Journal } from '../../journal/journal.ts'
import { mailRecords } from '../mail/outbox.ts'
import { isSettled, notionLog } from '../notion/log.ts'
import { LATE_DAYS } from './due.ts'
import type { Job } from './state.ts'
import { scoresADay } from './words.ts'

const lately = ({ clock }: Journal): [Day, Day] => [addDays(clock.today, -LATE_DAYS), clock.today]

/** The day that a job scored, and the recent ones whose last push did not succeed. */
export function daysToPush(folder: Journal, { task, date }: Job): Day[] {
  if (!folder.settings.credentials.notion) return []
  const lastPush = new Map(folder.records(notionLog, ...lately(folder)).map((push) => [push.date, push]))
  const behind = [...lastPush].flatMap(([day, push]) => (isSettled(push) ? [] : day))
  return [...new Set(scoresADay(task) ? [date, ...behind] : behind)].filter((day) => folder.note(day))
}

export function unsentMail(folder: Journal): string | undefined {
  const last = folder.settings.outreach === 'note+email' ? mailRecords(folder, ...lately(folder)).at(-1) : undefined
  if (!last || last.status === 'sent') return undefined
  return `the mail for ${last.date} ${last.status === 'failed' ? 'was not' : 'may not have been'} sent: ${last.reason}`
}
