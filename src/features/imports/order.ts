/** Decides whether 02.01.2021 is in January or February, from evidence or not at all. */
import type { DateOrder } from './dates.ts'
import type { Draft } from './entry.ts'

/** Dates that one program wrote with one separator are taken to share their order. */
const habitOf = (draft: Draft) => `${draft.format} ${/\D/.exec(draft.date.text)?.[0]}`
const fileOf = (draft: Draft) => `${draft.source} ${habitOf(draft)}`

export function createOrders() {
  /** The order that the dates of each file and of each habit show; null where they show both. */
  const shown = new Map<string, DateOrder | null>()
  return {
    learnFrom(draft: Draft): void {
      const shows = draft.date.day === undefined ? undefined : draft.date.shows
      if (!shows) return
      for (const group of [fileOf(draft), habitOf(draft)])
        shown.set(group, !shown.has(group) || shown.get(group) === shows ? shows : null)
    },
    /** A file's own dates count most, then the order that was asked for, then the dates of the other files. */
    orderOf: (draft: Draft, asked?: DateOrder) => shown.get(fileOf(draft)) ?? asked ?? shown.get(habitOf(draft)),
  }
}
