/** From what the importers found to the result of the command. */
import type { Harvest } from '../../adapters/importers/harvest.ts'
import { sum } from '../../core/numbers.ts'
import { ascending, groupBy } from '../../core/order.ts'
import type { Skip } from '../../features/imports/entry.ts'
import type { MoodMap } from '../../features/imports/moods.ts'
import { noOutcome, type Row } from '../../features/imports/write.ts'
import type { Context } from '../context.ts'
import { restoreArchive } from './archive.ts'
import { importDevices } from './devices.ts'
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

export async function bringIn(context: Context, harvest: Harvest, unsettled: Skip[], moods: MoodMap) {
  const outcome = { ...noOutcome(), skipped: [...harvest.skipped, ...unsettled] }
  const restored = []
  for (const archive of harvest.archives) restored.push(await restoreArchive(context, archive, outcome))
  for (const entry of restored.flatMap(({ merging }) => merging)) harvest.put(entry)
  const measured = importDevices(context, harvest.measured)
  const { copied, missing, changes } = await importEntries(context, harvest, moods, outcome)

  const [both] = outcome.keptBoth
  if (both)
    context.warn(
      `edited in their source, but the earlier import could not be replaced, so both versions are kept: ${both.path}${outcome.keptBoth.length > 1 ? ` and ${outcome.keptBoth.length - 1} more` : ''}`,
    )
  if (unsettled.length > 0)
    context.warn(
      `${unsettled.length} left out, whose date could be day-first or month-first; import again with --date-order dmy|mdy`,
    )
  const rows = outcome.rows.sort((a, b) => ascending(a.date, b.date))
  const count = (wanted: Row['status']) => rows.filter(({ status }) => status === wanted).length
  const [added, updated, unchanged] = [count('added'), count('updated'), count('already there')]
  for (const row of context.dryRun ? rows : [])
    if (row.status !== 'already there') row.status = row.status === 'added' ? 'would add' : 'would update'
  return {
    dry_run: context.dryRun,
    entries: rows.length,
    days: new Set(rows.map(({ date }) => date)).size,
    first: rows[0]?.date ?? null,
    last: rows.at(-1)?.date ?? null,
    added,
    updated,
    unchanged,
    new_notes: rows.filter(({ created }) => created).length,
    imported: rows,
    ...measured,
    kept_both: outcome.keptBoth,
    skipped: outcome.skipped,
    moods: outcome.moods,
    unknown_moods: unknownMoods(context, outcome.unknownMoods),
    attachments: copied,
    missing_attachments: missing,
    ...(changes && { changes }),
    restored:
      restored.length === 0
        ? null
        : { records: sum(restored.map(({ records }) => records)), files: sum(restored.map(({ files }) => files)) },
  }
}
