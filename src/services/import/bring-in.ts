/** From what the importers found to the result of the command. */
import type { Harvest } from '../../adapters/importers/harvest.ts'
import { sum } from '../../core/numbers.ts'
import { ascending, groupBy } from '../../core/order.ts'
import type { Entry, Skip } from '../../features/imports/entry.ts'
import type { MoodMap } from '../../features/imports/moods.ts'
import { noOutcome, type Row } from '../../features/imports/write.ts'
import type { Context } from '../context.ts'
import { restoreArchive } from './archive.ts'
import { importEntries } from './entries.ts'

function unknownMoods(context: Context, labels: string[]) {
  const unknown = [...groupBy(labels, (label) => label)]
    .map(([label, uses]) => ({ label, entries: uses.length }))
    .sort((a, b) => b.entries - a.entries)
  const shown = unknown.slice(0, 8).map(({ label }) => JSON.stringify(label))
  if (unknown.length > shown.length) shown.push(`${unknown.length - shown.length} more`)
  if (unknown.length > 0)
    context.warn(
      `kept as text, since their level is not known: the moods ${shown.join(', ')}. To store them as readings, import again with --mood LABEL=LEVEL for each (0 to 5, where 3 is neutral)`,
    )
  return unknown
}

export async function bringIn(context: Context, harvest: Harvest, entries: Entry[], unsettled: Skip[], moods: MoodMap) {
  const outcome = { ...noOutcome(), skipped: [...harvest.skipped, ...unsettled] }
  const restored = []
  for (const archive of harvest.archives) restored.push(await restoreArchive(context, archive, outcome))
  const all = [...entries, ...restored.flatMap(({ merging }) => merging)]
  const { copied, missing } = await importEntries(context, all, moods, outcome)

  for (const warning of new Set(harvest.warnings)) context.warn(warning)
  if (unsettled.length > 0)
    context.warn(
      `${unsettled.length} left out, whose date could be day-first or month-first; import again with --date-order dmy|mdy`,
    )
  const rows = outcome.rows.sort((a, b) => ascending(a.date, b.date))
  const added = rows.filter(({ status }) => status === 'added').length
  const foreseen = (row: Row): Row => (row.status === 'added' ? { ...row, status: 'would add' } : row)
  return {
    dry_run: context.dryRun,
    entries: rows.length,
    days: new Set(rows.map(({ date }) => date)).size,
    first: rows[0]?.date ?? null,
    last: rows.at(-1)?.date ?? null,
    added,
    unchanged: rows.length - added,
    new_notes: rows.filter(({ created }) => created).length,
    imported: context.dryRun ? rows.map(foreseen) : rows,
    skipped: outcome.skipped,
    moods: outcome.moods,
    unknown_moods: unknownMoods(context, outcome.unknownMoods),
    attachments: copied,
    missing_attachments: missing,
    restored:
      restored.length === 0
        ? null
        : { records: sum(restored.map(({ records }) => records)), files: sum(restored.map(({ files }) => files)) },
  }
}
