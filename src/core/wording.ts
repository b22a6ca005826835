/** Counts, figures and dates as messages and views spell them. */
import { type Day, MONTH_NAMES } from './days.ts'

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`

export const oneLine = (text: string): string => text.trim().replace(/\s+/g, ' ')

export function signed(value: number, digits = 1): string {
  const size = Math.abs(value).toFixed(digits)
  return `${Number(size) === 0 ? '±' : value < 0 ? '−' : '+'}${size}`
}

export const monthName = (day: Day): string => MONTH_NAMES[Number(day.slice(5, 7)) - 1] ?? ''

/** `2 Mar`. */
export const shortDay = (day: Day): string => `${Number(day.slice(8))} ${monthName(day).slice(0, 3)}`
