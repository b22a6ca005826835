/** The reminder's part of a tick: fetch the replies, then ask about a day with nothing written. It needs no agent. */
import * as z from 'zod'
import { addDays, type Day } from '../../core/days.ts'
import { mailRecords } from '../../features/mail/outbox.ts'
import { MOST_ATTEMPTS, retryTime } from '../../features/schedule/due.ts'
import { dayToAskAbout, isUnwritten, reminderText } from '../../features/schedule/reminder.ts'
import { remove } from '../../store/disk.ts'
import { tryLock } from '../../store/lock.ts'
import { jobsRunElsewhere } from '../../store/machine.ts'
import type { Context } from '../context.ts'
import { engineStep } from './engine.ts'

export interface Reminder {
  date: Day
  channel: 'email' | 'desktop'
  /** `sent`, `failed`, `unknown`, or in a dry run `due`. */
  status: string
  reason: string | null
}

const STATE = 'reminder.json'
const State = z.object({
  /** The last day that was asked about, or found written. */
  date: z.string().default(''),
  attempts: z.int().default(0),
  not_before: z.number().default(0),
  fetched_at: z.number().default(0),
})
type State = z.infer<typeof State>

/** Replies are looked for at every tick for so many days after a reminder, and then once an hour. */
const EAGER_DAYS = 2
const HOUR_MS = 3_600_000

async function sync(context: Context): Promise<void> {
  const fault = context.settings.git_sync && (await engineStep(context, 'checkpoint'))
  if (fault) context.warn(fault)
}

async function fetchEntries(context: Context, state: State): Promise<Day[]> {
  const { today, now } = context.clock
  const lately = context.read((folder) => mailRecords(folder, addDays(today, -EAGER_DAYS), today))
  if (!lately.some(({ kind }) => kind === 'reminder') && Math.abs(now - state.fetched_at) < HOUR_MS) return []
  state.fetched_at = now
  const { collectReplies } = await import('../outreach/replies.ts')
  const { entries, error, skipped } = await collectReplies(context)
  if (error) context.warn(`replies could not be fetched: ${error}`)
  for (const { from, cause } of skipped) context.warn(`skipped a mail from ${from ?? 'no address'}: ${cause}`)
  if (entries.length > 0) await sync(context)
  return entries
}

async function ask(context: Context, date: Day, channel: Reminder['channel']): Promise<Reminder> {
  const { language } = context.settings
  if (context.dryRun) return { date, channel, status: 'due', reason: null }
  if (channel === 'desktop') {
    const { notifyDesktop } = await import('../../adapters/desktop.ts')
    const fault = await notifyDesktop(reminderText(date, language, 'desktop'), context.env)
    return { date, channel, status: fault ? 'failed' : 'sent', reason: fault ?? null }
  }
  const { sendMail } = await import('../outreach/mail.ts')
  const mail = { date, key: `reminder:${date}`, text: reminderText(date, language, 'mail') }
  const { status, reason } = await sendMail(context, { ...mail, kind: 'reminder', question_ids: [], decision_ids: [] })
  return { date, channel, status, reason }
}

async function askIfDue(context: Context, state: State, channel: Reminder['channel']): Promise<Reminder | undefined> {
  const { now } = context.clock
  const date = dayToAskAbout(context.settings, context.clock)
  if (!date || (state.date === date && (state.attempts >= MOST_ATTEMPTS || now < state.not_before))) return undefined
  const unwritten = () => context.fork({}).read((folder) => isUnwritten(folder, date))
  // The day may have been written on another machine.
  if (unwritten() && !context.dryRun) await sync(context)
  const reminder = unwritten() ? await ask(context, date, channel) : undefined
  const attempts = reminder?.status === 'failed' ? (state.date === date ? state.attempts : 0) + 1 : MOST_ATTEMPTS
  Object.assign(state, { date, attempts, not_before: retryTime(now, attempts) })
  return reminder
}

export async function remind(context: Context): Promise<{ reminder?: Reminder; entries?: Day[] }> {
  const channel = context.settings.outreach === 'note+email' ? 'email' : 'desktop'
  if (channel === 'email' && jobsRunElsewhere(context.settings)) return {}
  const lock = context.statePath('reminder.lock')
  if (!context.dryRun && !tryLock(lock)) return {}
  try {
    const before = State.safeParse(context.readState(STATE)).data ?? State.parse({})
    const state = { ...before }
    const entries = channel === 'email' && !context.dryRun ? await fetchEntries(context, state) : []
    const reminder = await askIfDue(context, state, channel)
    if (JSON.stringify(state) !== JSON.stringify(before)) context.writeState(STATE, state)
    return { ...(reminder && { reminder }), ...(entries.length > 0 && { entries }) }
  } finally {
    if (!context.dryRun) remove(lock)
  }
}
