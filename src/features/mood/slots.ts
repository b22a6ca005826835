/** When a reading was: a named part of the day, or a clock time. By itself, a time before 05:00 is in the night after its day. */
import { addDays, type Day } from '../../core/days.ts'
import { parseTime } from '../../core/fields.ts'
import type { Language } from '../../journal/settings.ts'

const SLOTS = [
  { name: 'early_morning', from: 5, hour: 6.5, en: 'early morning', zh: '清晨', also: ['早晨'] },
  { name: 'morning', from: 8, hour: 9.5, en: 'morning', zh: '上午', also: ['早上'] },
  { name: 'noon', from: 11, hour: 12.5, en: 'noon', zh: '中午', also: ['midday'] },
  { name: 'afternoon', from: 14, hour: 16, en: 'afternoon', zh: '下午', also: [] },
  { name: 'evening', from: 18, hour: 20, en: 'evening', zh: '晚上', also: ['傍晚'] },
  { name: 'late_night', from: 22, hour: 23.5, en: 'late night', zh: '深夜', also: ['night'] },
]

export const SLOT_NAMES = SLOTS.map(({ name }) => name)

const named = (slot: string) => SLOTS.find(({ name }) => name === slot)

export const isClockTime = (slot: string): boolean => /^([01]\d|2[0-3]):[0-5]\d$/.test(slot)
export const isSlot = (slot: string): boolean => isClockTime(slot) || named(slot) !== undefined
export const isSmallHours = (slot: string): boolean => isClockTime(slot) && slot < '05:00'

/** The stored spelling of `Late night`, `下午` or `9:05 pm`. */
export function parseSlot(text: string): string | undefined {
  const words = text.trim().toLowerCase().replace(/[_-]/g, ' ')
  return SLOTS.find(({ en, zh, also }) => [en, zh, ...also].includes(words))?.name ?? parseTime(text)
}

/** Hours since the day's midnight. 01:30 is 25.5: before five it is still the evening before. */
export const hourOf = (slot: string): number =>
  named(slot)?.hour ?? Number(slot.slice(0, 2)) + Number(slot.slice(3)) / 60 + (isSmallHours(slot) ? 24 : 0)

/** The hour of a time on a day that turns at `dayStartsAt`, where that is not the one that `hourOf` gives. */
export function hourOnDay(slot: string, dayStartsAt: string): number | undefined {
  const isNextMorning = slot < dayStartsAt
  if (!isClockTime(slot) || isNextMorning === isSmallHours(slot)) return undefined
  return Math.round((hourOf(slot) + (isNextMorning ? 24 : -24)) * 1000) / 1000
}

export const hourOfPoint = ({ slot, hour }: { slot: string; hour?: number }): number => hour ?? hourOf(slot)

export const slotLabel = (slot: string, language: Language = 'en'): string => named(slot)?.[language] ?? slot

/** The day that a reading made on a calendar date at `slot` is stored under. */
export const readingDay = (date: Day, slot: string): Day => (isSmallHours(slot) ? addDays(date, -1) : date)

/** The named slot that a clock time falls in. */
export const partOfDay = (slot: string): string | undefined => SLOTS.findLast(({ from }) => from <= hourOf(slot))?.name

/** Which of morning, noon and afternoon no reading covers. */
export function missingSlots(slots: string[]): string[] {
  const covered = slots.map(partOfDay)
  return ['morning', 'noon', 'afternoon'].filter((name) => !covered.includes(name))
}
