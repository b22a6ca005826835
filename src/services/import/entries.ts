/** Commits entries, whole days at a time. */

import type { Day } from '../../core/days.ts'
import { sum } from '../../core/numbers.ts'
import { ascending } from '../../core/order.ts'
import { type Entry, skipOf } from '../../features/imports/entry.ts'
import type { MoodMap } from '../../features/imports/moods.ts'
import { addOutcome, noOutcome, type Outcome, writeDay } from '../../features/imports/write.ts'
import { byDay } from '../../journal/revisions.ts'
import type { Context } from '../context.ts'
import { createAttachments } from './attachments.ts'
import { BATCH_ENTRIES, batchesOf, reportAndYield } from './batches.ts'
import { createStaging } from './staging.ts'

const sizeOf = ({ text, attachments = [] }: Entry) =>
  // Text is copied several times on its way into a commit, and an attachment is not.
  text.length * 16 + sum(attachments.map(({ content }) => content?.size ?? 0))

const measure = ([, entries]: [Day, Entry[]]) => ({ count: entries.length, bytes: sum(entries.map(sizeOf)) })

export async function importEntries(context: Context, all: Entry[], moods: MoodMap, outcome: Outcome) {
  const today = context.clock.localAt(context.clock.now).date
  for (const entry of all) if (entry.date > today) outcome.skipped.push(skipOf(entry, `dated after today, ${today}`))
  const entries = all.filter(({ date }) => date <= today).sort((a, b) => ascending(a.time ?? '', b.time ?? ''))
  const staging = createStaging(context)
  const attachments = createAttachments(context, staging)
  const progress = { done: 0, total: entries.length, label: 'Importing' }
  let copied = 0

  for await (const days of batchesOf(byDay(entries), BATCH_ENTRIES, measure)) {
    await reportAndYield(context, progress)
    const done = await staging.tidily(async () => {
      const { places, staged } = await attachments.prepare(days)
      return context.mutate((tx) => {
        const batch = noOutcome()
        for (const [day, ofDay] of days) writeDay(tx, day, ofDay, { moods, places }, batch)
        const absent = [...staged].filter(([path]) => tx.stamp(path) === 'absent')
        for (const [path, scratch] of absent) tx.adoptFile(path, scratch)
        return { batch, files: absent.length }
      }, 'inserts')
    })
    addOutcome(outcome, done.batch)
    copied += done.files
    progress.done += sum(days.map(([, ofDay]) => ofDay.length))
  }
  return { copied, missing: attachments.missing }
}
