/** Stores what the device importers found, and sums it up for the result. */
import type { Measured } from '../../adapters/importers/devices/measured.ts'
import { ascending, groupBy } from '../../core/order.ts'
import { counted } from '../../core/wording.ts'
import { type DeviceExport, recordDeviceDays } from '../../features/trackers/devices.ts'
import type { Context } from '../context.ts'

const COMBINED = { sum: 'their sum', mean: 'their mean', last: 'the last' }

/** One source's files as one export. Where they differ, the newer wins, or the one that was read later. */
function joined(parts: DeviceExport[]): Omit<DeviceExport, 'source'> {
  const days: DeviceExport['days'] = new Map()
  const inOrder = parts.toSorted((a, b) => (a.exportedAt ?? 0) - (b.exportedAt ?? 0))
  for (const part of inOrder) for (const [date, values] of part.days) days.set(date, { ...days.get(date), ...values })
  return { days, exportedAt: inOrder.at(-1)?.exportedAt, isComplete: parts.every(({ isComplete }) => isComplete) }
}

export function importDevices(context: Context, { exports, unread, counts, combined }: Measured) {
  const devices = [...groupBy(exports, ({ source }) => source)].flatMap(([source, parts]) => {
    const { days, ...about } = joined(parts)
    const filled = [...days]
      .filter(([, values]) => Object.keys(values).length > 0)
      .sort((a, b) => ascending(a[0], b[0]))
    if (filled.length === 0) return []
    const uses = groupBy(
      filled.flatMap(([, values]) => Object.entries(values)),
      ([name]) => name,
    )
    const trackers = [...uses].map(([name, list]) => ({ name, days: list.length }))
    const stored = context.mutate((tx) => recordDeviceDays(tx, source, days, about))
    if (stored.kept > 0)
      context.warn(
        `${source}: a newer export was imported before, so its values stay on ${counted(stored.kept, 'day')}`,
      )
    const [first, last] = [filled[0]?.[0], filled.at(-1)?.[0]]
    return { source, days: filled.length, first, last, ...stored, trackers }
  })
  for (const [name, per] of combined)
    context.warn(
      `${name}: a day with several rows got ${COMBINED[per]}; for another rule, set trackers.${name}.per_day and import again`,
    )
  if (counts.unread > 0)
    context.warn(`left out: ${counted(counts.unread, 'value or row', 'values or rows')} that could not be read`)
  return { devices, unread }
}
