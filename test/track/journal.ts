/** Puts readings and notes straight into a folder, since these tests are about reading them. */
import { addDays } from '../../src/core/days.ts'
import { G_CODES } from '../../src/journal/preset.ts'

const writeLog = (journal, name, records) =>
  journal.write(`data/${name}.jsonl`, records.map((record) => `${JSON.stringify(record)}\n`).join(''))

/** Each is `{date, P, by, …}`, where `by` is who entered a self-report, or `estimate`. */
export function writeReadings(journal, readings) {
  const records = readings.map(({ date, by = 'person', supersedes = null, ...point }, at) => ({
    id: `PAD-${date.replaceAll('-', '')}-${at + 1}`,
    date,
    point: {
      date,
      slot: by === 'estimate' ? 'noon' : 'evening',
      ...(by === 'estimate'
        ? { A: 3, D: 3, provenance: 'model_inference', source: 'journal', confidence: 'low' }
        : { provenance: 'self_report' }),
      ...point,
    },
    supersedes,
    recorded_at: `${date}T19:00:00+00:00`,
    entered_by: by === 'estimate' ? 'agent' : by,
  }))
  writeLog(journal, 'pad', records)
}

/** Each is `{date, value, filled, rated}`: all eight items at one value, E4 a fill if asked. */
export function writeG(journal, days) {
  const records = days.map(({ date, value, filled = false, rated = false }) => ({
    id: `G-${date.replaceAll('-', '')}-r1`,
    date,
    revision: 1,
    items: G_CODES.map((code) => ({
      code,
      value,
      provenance: filled && code === 'E4' ? 'gap_fill' : rated ? 'self_report' : 'model_inference',
      source: 'journal',
      confidence: 'low',
    })),
    explicit_gap_fill: filled,
    filled: filled ? ['E4'] : [],
    ratings: rated ? Object.fromEntries(G_CODES.map((code) => [code, { value, note: 'a rating note' }])) : undefined,
    created_at: `${date}T19:00:00+00:00`,
    supersedes: null,
  }))
  writeLog(journal, 'g', records)
}

export function writeNotes(journal, notes) {
  for (const [date, text] of Object.entries(notes)) journal.write(`journal/${date}.md`, text)
}

/** The `count` days up to 14 March 2026. */
export const recentDays = (count) => Array.from({ length: count }, (_, at) => addDays('2026-03-14', at + 1 - count))
