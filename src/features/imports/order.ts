/** Decides whether 02.01.2021 is in January or February, from evidence or not at all. */
import type { DateOrder } from './dates.ts'
import type { Draft, Entry, Skip } from './entry.ts'

/** Dates that one program wrote with one separator are taken to share their order. */
const habitOf = (draft: Draft) => `${draft.format} ${/\D/.exec(draft.date.text)?.[0]}`

/** The order that each group's dates show; null for a group that shows both. */
function shownOrders(drafts: Draft[], groupOf: (draft: Draft) => string): Map<string, DateOrder | null> {
  const orders = new Map<string, DateOrder | null>()
  for (const draft of drafts) {
    const shows = draft.date.day === undefined ? undefined : draft.date.shows
    if (!shows) continue
    const known = orders.get(groupOf(draft))
    orders.set(groupOf(draft), known === undefined || known === shows ? shows : null)
  }
  return orders
}

/** A file's own dates count most, then the order that was asked for, then the dates of the other files. */
export function settleDates(drafts: Draft[], asked?: DateOrder): { entries: Entry[]; unsettled: Skip[] } {
  const fileOf = (draft: Draft) => `${draft.source} ${habitOf(draft)}`
  const inFile = shownOrders(drafts, fileOf)
  const elsewhere = shownOrders(drafts, habitOf)
  const entries: Entry[] = []
  const unsettled: Skip[] = []
  for (const draft of drafts) {
    const { date } = draft
    if (date.day !== undefined) {
      entries.push({ ...draft, date: date.day })
      continue
    }
    const order = inFile.get(fileOf(draft)) ?? asked ?? elsewhere.get(habitOf(draft))
    const reason = `${date.text} could be ${date.either.dmy} or ${date.either.mdy}; say which with --date-order dmy|mdy`
    if (order) entries.push({ ...draft, date: date.either[order] })
    else unsettled.push({ path: draft.source, reason })
  }
  return { entries, unsettled }
}
