/** Commits entries, whole days at a time. */

import type { Harvest } from '../../adapters/importers/harvest.ts'
import type { Day } from '../../core/days.ts'
import { sum } from '../../core/numbers.ts'
import { forgottenLog } from '../../features/forget/log.ts'
import { daysById } from '../../features/imports/edits.ts'
import { type Entry, tooLate } from '../../features/imports/entry.ts'
import type { MoodMap } from '../../features/imports/moods.ts'
import { addOutcome, noOutcome, type Outcome, writeDay } from '../../features/imports/write.ts'
import type { Transaction } from '../../journal/journal.ts'
import type { Context } from '../context.ts'
import { createAttachments } from './attachments.ts'
import { BATCH_ENTRIES, batchesOf, createRehearsal, reportAndYield } from './batches.ts'
import { createStaging } from './staging.ts'

const sizeOf = ({ text, attachments = [] }: Entry) =>
  // Text is copied several times on its way into a commit, and an attachment is not.
  text.length * 16 + sum(attachments.map(({ content }) => content?.size ?? 0))

const measure = ([, entries]: [Day, Entry[]]) => ({ count: entries.length, bytes: sum(entries.map(sizeOf)) })

export async function importEntries(context: Context, harvest: Harvest, moods: MoodMap, outcome: Outcome) {
  const today = context.clock.localAt(context.clock.now).date
  const staging = createStaging(context)
  const imported = context.read(daysById)
  const erasures = context.read((folder) => [...folder.scan(forgottenLog)])
  const attachments = createAttachments(context, staging, imported)
  const rehearsal = createRehearsal(context)
  const progress = { done: 0, total: harvest.dated.entries, label: 'Importing' }
  let copied = 0

  function* pastDays() {
    for (const day of harvest.takeDays()) {
      if (day[0] <= today) yield day
      else for (const entry of day[1]) outcome.skipped.push(tooLate(entry, today))
    }
  }

  for await (const days of batchesOf(pastDays(), BATCH_ENTRIES, measure)) {
    await reportAndYield(context, progress)
    const done = await staging.tidily(async () => {
      const { places, staged, edits } = await attachments.prepare(days)
      const write = (tx: Transaction) => {
        const batch = noOutcome()
        for (const [day, ofDay] of days) writeDay(tx, day, ofDay, { moods, places, imported, erasures }, batch)
        const absent = [...staged].filter(([path]) => tx.stamp(path) === 'absent')
        for (const [path, scratch] of absent) tx.adoptFile(path, scratch)
        return { batch, files: absent.length }
      }
      return rehearsal.mutate(write, edits ? 'rewrites' : 'inserts', days.length)
    })
    addOutcome(outcome, done.batch)
    copied += done.files
    progress.done += sum(days.map(([, ofDay]) => ofDay.length))
  }
  return { copied, missing: attachments.missing, changes: await rehearsal.changes() }
}
