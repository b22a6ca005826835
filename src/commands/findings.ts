import * as z from 'zod'
import { FIRST_DAY } from '../core/days.ts'
import { listWindow, Text } from '../core/fields.ts'
import { counted, signed } from '../core/wording.ts'
import { BASES, findingsOf } from '../features/findings/findings.ts'
import { withTypedRatings } from '../features/ratings/typed.ts'
import { windowOf } from '../features/review/period.ts'
import { trackerLabel } from '../features/trackers/names.ts'
import type { Ui, View } from '../terminal/ui.ts'
import { query } from './declaration.ts'

type Finding = ReturnType<typeof findingsOf>['findings'][number]

const HALF_WIDTH = 10
const NAMES_SHOWN = 12

/** The interval as a line beside zero, with a dot at the effect. */
function intervalPlot({ effect, interval }: Finding, reach: number, ui: Ui): string {
  const [low = 0, dot = 0, high = 0] = [interval[0], effect, interval[1]].map(
    (value) => Math.sign(effect) * Math.max(1, Math.round((Math.abs(value) / reach) * HALF_WIDTH)),
  )
  const paint = effect > 0 ? ui.good : ui.caution
  return Array.from({ length: 2 * HALF_WIDTH + 1 }, (_, index) => {
    const at = index - HALF_WIDTH
    return at >= low && at <= high ? paint(at === dot ? '●' : '─') : ui.dim(at === 0 ? '│' : '·')
  }).join('')
}

function findingView(finding: Finding, reach: number, ui: Ui): View {
  const { effect, interval, days, days_with, days_without, text } = finding
  const label = `${trackerLabel(finding)} goes`
  const counts = days_with === null ? `${days} days` : `${days_with} days with, ${days_without} without`
  const figures = ui.dim(
    `${signed(interval[0], 2)} to ${signed(interval[1], 2)}${ui.width < 52 ? '\n' : ' · '}${counts}`,
  )
  const plot = intervalPlot(finding, reach, ui)
  return [
    '',
    ui.hang(
      effect > 0 ? ui.good('  ▲ ') : ui.caution('  ▼ '),
      text.replace(label, () => `${ui.bold(trackerLabel(finding))} goes`),
    ),
    ui.hang('    ', plot + (ui.width < 72 ? '\n' : '  ') + figures),
  ]
}

export default query({
  summary: 'List the trackers that go with your mood or with a tracker, the same day or the next',
  access: 'agent',
  input: z.strictObject({
    from: listWindow.from.describe('First day (default: the whole journal)'),
    to: listWindow.to.describe('Last day (default: today)'),
    measure: z
      .union([z.enum(['P', 'A', 'D', 'G']), Text])
      .default('P')
      .describe('What to compare with: P, A, D, G or a tracker'),
    basis: z.enum(BASES).optional().describe('Rest on these (default: self-reports if there are enough)'),
  }),
  examples: ['findings', 'findings --from 2026-01-01 --measure A', 'findings --measure sleep'],
  run(folder, { measure, basis, ...window }) {
    const { from = FIRST_DAY, to = folder.clock.today } = windowOf(folder.clock, window)
    return findingsOf(withTypedRatings(folder, from, to), { from, to, measure, basis })
  },
  view({ measure_label, status, message, caveat, comparisons, findings, too_few_days: untried, withheld }, ui) {
    const reach = Math.max(0.01, ...findings.flatMap(({ interval }) => interval.map(Math.abs)))
    const names = untried.slice(0, NAMES_SHOWN).map(trackerLabel).join(', ')
    const more = untried.length > NAMES_SHOWN ? ` and ${untried.length - NAMES_SHOWN} more` : ''
    const method = `Allowing for ${counted(comparisons, 'comparison')}, and for one day resembling the last.`
    return [
      ui.header(`What goes with ${measure_label}`, message),
      findings.map((finding) => findingView(finding, reach, ui)),
      '',
      status === 'too_few_days'
        ? ui.command(
            'etrace note add "Ran by the river #run #sleep:7.5h"',
            'Keep rating your days, and tag what you do',
          )
        : [
            ui.remark(`${method} ${status === 'found' ? caveat : 'A small link may still show with more days.'}`),
            untried.length > 0 && ui.remark(`Too few days to compare: ${names}${more}.`),
          ],
      withheld > 0 && ui.remark(`Left out for holding private text: ${counted(withheld, 'day')}.`),
    ]
  },
})
