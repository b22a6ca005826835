/** The unguessable mark of one mail. It starts with the day that the mail's records are filed under. */
import { randomBytes } from 'node:crypto'
import { compactDay, type Day, parseDay } from '../../core/days.ts'

export const newToken = (day: Day): string => `${compactDay(day)}-${randomBytes(10).toString('hex')}`

export const tokensIn = (text: string | null | undefined): string[] =>
  text?.toLowerCase().match(/\b\d{8}-[\da-f]{20}\b/g) ?? []

export const dayOfToken = (token: string): Day | undefined => parseDay(token.slice(0, 8))
