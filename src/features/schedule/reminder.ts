/** When a day with nothing written is asked about, and in what words. */
import type { Clock } from '../../core/clock.ts'
import { addDays, type Day, longDay } from '../../core/days.ts'
import { journalText } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Language, Settings } from '../../journal/settings.ts'
import { writingOf } from '../ratings/writing.ts'
import { addMinutes, wallTime } from './slots.ts'

/** A time just before the day ends is reached only by the first tick of the next. */
const GRACE_MINUTES = 60

/** The day whose time for a reminder has come. */
export function dayToAskAbout({ reminder: { at }, day_starts_at }: Settings, clock: Clock): Day | undefined {
  if (!at) return undefined
  const now = wallTime(clock)
  const timeOn = (day: Day) => `${at < day_starts_at ? addDays(day, 1) : day} ${at}`
  if (now >= timeOn(clock.today)) return clock.today
  const yesterday = addDays(clock.today, -1)
  return now < addMinutes(timeOn(yesterday), GRACE_MINUTES) ? yesterday : undefined
}

/** Private words count: the person has written. */
export function isUnwritten(folder: Journal, day: Day): boolean {
  if (folder.isEvicted(day)) return false
  const writing = writingOf(folder.whole, day)
  return !writing || journalText(writing).trim() === ''
}

const WORDS: Record<Language, Record<'mail' | 'desktop', (day: Day) => string>> = {
  en: {
    mail: (day) => `Nothing is in your journal for ${longDay(day)} yet.`,
    desktop: () => 'Nothing is in your journal today. A line is enough: etrace note add',
  },
  zh: {
    mail: (day) => `${day} 这一天的日记还是空的，想记点什么吗？`,
    desktop: () => '今天的日记还是空的。写一句就够了：etrace note add',
  },
}

export const reminderText = (day: Day, language: Language, channel: 'mail' | 'desktop'): string =>
  WORDS[language][channel](day)
