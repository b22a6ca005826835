import * as z from 'zod'
import { refuseIfAny } from '../../core/errors.ts'
import { listWindow, Text, within } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { currentReadings, padLog } from '../../features/mood/pad.ts'
import { withTypedRatings } from '../../features/ratings/typed.ts'
import { termsIn } from '../../features/recall/terms.ts'
import { windowOf } from '../../features/review/period.ts'
import { foldForSearch } from '../../features/search/folding.ts'
import { rowsByMonth } from '../../journal/log-rows.ts'
import { byDay } from '../../journal/revisions.ts'
import { markKey } from '../../terminal/marks.ts'
import { LEVEL_COLUMNS, levelCells, markedSlot, originOf, readingRow } from '../../views/mood-day.ts'
import { query } from '../declaration.ts'

/** Which readings a list is narrowed to. */
interface Wanted {
  word?: string
  min?: number
  max?: number
}

/** A reading without P is within no bound. */
function readingTest({ word, min, max }: Wanted): (reading: { word: string | null; P?: number | null }) => boolean {
  const [folded, terms] = [foldForSearch(word ?? '').trim(), termsIn(word ?? '')]
  const hasWord = (given: string) =>
    terms.length > 0 ? terms.every((term) => termsIn(given).includes(term)) : foldForSearch(given) === folded
  const isBounded = min !== undefined || max !== undefined
  return ({ word: given, P }) =>
    (word === undefined || hasWord(given ?? '')) &&
    (!isBounded || (typeof P === 'number' && P >= (min ?? P) && P <= (max ?? P)))
}

export default query({
  summary: 'List the mood readings that count, oldest first',
  access: 'agent',
  input: z.strictObject({
    word: Text.optional().describe('Only readings with this feeling, such as anxious; its other forms count'),
    min: within(0, 5).optional().describe('Only readings with at least this P'),
    max: within(0, 5).optional().describe('Only readings with at most this P'),
    ...listWindow,
  }),
  examples: ['pad list --from yesterday', 'pad list --max 2 --limit 10'],
  run(folder, { word, min, max, ...window }) {
    if (min !== undefined && max !== undefined && min > max)
      refuseIfAny([`min: ${min} is above max, ${max}; swap them`])
    const isWanted = readingTest({ word, min, max })
    const span = windowOf(folder.clock, window)
    const rated = withTypedRatings(folder, span.from, span.to)
    const readings = rowsByMonth(rated, [padLog], { ...span, limit: window.limit }, (from, to) =>
      currentReadings(rated, from, to)
        .map((reading) => readingRow(rated, reading))
        .filter(isWanted),
    )
    return { readings }
  },
  view({ readings }, ui) {
    if (readings.length === 0) return [ui.header('Mood', 'no readings'), ui.command('etrace pad log', 'To add one:')]
    const rows = byDay(readings).flatMap(([date, ofDay]) =>
      ofDay.map((reading, at) => [
        at === 0 ? date.slice(ui.width < 60 ? 5 : 0) : '',
        markedSlot(reading),
        ...levelCells(reading, ui),
        reading.word ?? '',
        ui.dim(reading.id),
        reading.note ?? '',
      ]),
    )
    const optional = ['Word', 'Id', 'Note'].map((title) => ({ title, optional: true }))
    return [
      ui.header('Mood', counted(readings.length, 'reading')),
      '',
      ui.table(['Day', '  When', ...LEVEL_COLUMNS, ...optional], rows),
      markKey(readings.map(originOf), ui),
    ]
  },
})
