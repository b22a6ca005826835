import * as z from 'zod'
import { FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { listWindow } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { padAccuracy, signed } from '../../features/mood/accuracy.ts'
import { withTypedRatings } from '../../features/ratings/typed.ts'
import { windowOf } from '../../features/review/period.ts'
import { AXES } from '../../journal/preset.ts'
import { query } from '../declaration.ts'

const ENOUGH_PAIRS = 10
const COLUMNS = ['Pairs', 'Error', 'Bias', 'Guessing your mean'].map((title) => ({ title, align: 'right' as const }))

export default query({
  summary: "Compare the agent's estimates with the ratings that you gave afterwards",
  access: 'agent',
  input: z.strictObject({ from: listWindow.from, to: listWindow.to }),
  examples: ['pad accuracy', 'pad accuracy --from 2026-03-01'],
  run(folder, window) {
    const { from = FIRST_DAY, to = LAST_DAY } = windowOf(folder.clock, window)
    return padAccuracy(withTypedRatings(folder, from, to), from, to)
  },
  view(accuracy, ui) {
    const header = ui.header('Estimates against your ratings', counted(accuracy.pairs, 'pair'))
    if (accuracy.pairs === 0) return [header, ui.text('Rate a part of a day after the agent has estimated it.')]
    const rows = AXES.map((axis) => {
      const { pairs, error, bias, baseline_error } = accuracy[axis]
      return [axis, pairs, error, bias === null ? null : signed(bias), baseline_error].map((cell) =>
        String(cell ?? '·'),
      )
    })
    return [
      header,
      '',
      ui.table(['Axis', ...COLUMNS], rows),
      ui.remark('A bias above 0 means that the agent guesses too high. It helps only where its error is the smaller.'),
      accuracy.pairs < ENOUGH_PAIRS && ui.remark(`Under ${ENOUGH_PAIRS} pairs say little.`),
    ]
  },
})
