import { newJournal } from '../support/journal.ts'

const NOW = '2026-03-15T20:00:00Z'

/** Each tracker's standing values, as `{name: {date: value}}`, from the log. */
export function stored(j) {
  const trackers = {}
  for (const { date, values } of j.records('devices'))
    for (const [name, each] of Object.entries(values)) {
      trackers[name] ??= {}
      if (each) trackers[name][date] = each.value
      else delete trackers[name][date]
    }
  return trackers
}

export async function measured(path, ...flags) {
  const j = await newJournal({ now: NOW, timezone: 'America/New_York' })
  const result = await j.ok(['import', path, ...flags])
  return { j, result, values: stored(j), reasons: result.unread.map(({ line, reason }) => [line, reason]) }
}
