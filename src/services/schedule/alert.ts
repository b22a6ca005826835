/** Tells the person of repeated failure where they will see it: in the day's note, and once by mail. */

import type { Day } from '../../core/days.ts'
import { messageOf } from '../../core/errors.ts'
import { noticeText, repeatedlyFailing } from '../../features/schedule/health.ts'
import type { ScheduleState } from '../../features/schedule/state.ts'
import { ensureFileFor, writeAiBlock } from '../../journal/write.ts'
import type { Context } from '../context.ts'

/** So many notes' notices are taken back when the jobs work again. */
const NOTES_REMEMBERED = 31

function writeNotice(context: Context, day: Day, text: string, create: boolean): void {
  try {
    context.mutate((tx) => {
      if (create) ensureFileFor(tx, day, 'ai:notice')
      if (tx.note(day)) writeAiBlock(tx, day, 'ai:notice', text)
    })
  } catch (error) {
    context.warn(`the note for ${day} could not be told how the jobs are doing: ${messageOf(error)}`)
  }
}

/** Returns what to remember of it. */
export async function alertPerson(context: Context, state: ScheduleState): Promise<ScheduleState['alert']> {
  const { settings, clock } = context
  const failing = repeatedlyFailing(state, settings)
  const text = noticeText(failing, settings.language)
  if (failing.length === 0) {
    for (const day of state.alert?.notes ?? []) writeNotice(context, day, text, false)
    return null
  }
  const { since, mailed, notes } = state.alert ?? { since: clock.timestamp, mailed: false, notes: [] }
  writeNotice(context, clock.today, text, settings.create_notes)
  const told = { since, mailed, notes: [...new Set([...notes, clock.today])].slice(-NOTES_REMEMBERED) }
  if (mailed || settings.outreach !== 'note+email') return told
  const { mailAlert } = await import('../outreach/mail.ts')
  const mail = await mailAlert(context, { key: `jobs:${since}`, text })
  return { ...told, mailed: mail !== undefined && mail.status !== 'failed' }
}
