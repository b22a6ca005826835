import * as z from 'zod'
import { readWorkspace } from '../../adapters/notion/workspace.ts'
import { FIRST_DAY } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { acrossFields, DateArgument } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import type { Context } from '../../services/context.ts'
import type { DayResult } from '../../services/notion/push-day.ts'
import { acquire } from '../../store/lock.ts'
import { action } from '../declaration.ts'

const input = z
  .strictObject({
    date: DateArgument.optional().describe('The day to push (default: today)'),
    from: DateArgument.optional().describe('First day of a range (default: the first note)'),
    to: DateArgument.optional().describe('Last day of a range (default: today)'),
    force: z.boolean().default(false).describe('Compare with Notion even if the note has not changed'),
  })
  .check(
    acrossFields(({ date, from, to }, report) => {
      if (date !== undefined && (from ?? to) !== undefined) report('date', 'give either a date or --from and --to')
    }),
  )

interface RangeResult {
  from: string
  to: string
  status: string
  days: DayResult[]
  /** The days that were not tried, after too many failures in a row. */
  not_tried: string[]
}

const FAILURES_IN_A_ROW = 3

const daysOf = (result: DayResult | RangeResult) => ('days' in result ? result.days : [result])
const hasFailed = (day: DayResult) => day.reason !== null

async function pushDays(
  context: Context,
  { date, from, to, force }: z.output<typeof input>,
): Promise<DayResult | RangeResult> {
  const { clock, settings } = context
  const unconfigured = context.dryRun && !settings.credentials.notion
  if (unconfigured) context.warn('credentials.notion is not set, so a real push would be refused')
  const workspace = unconfigured ? undefined : readWorkspace(settings)
  const { dayPusher } = await import('../../services/notion/push-day.ts')
  const push = dayPusher(context, workspace, force)
  if (from === undefined && to === undefined) return push(clock.day(date))

  const [first, last] = [from ? clock.day(from) : FIRST_DAY, clock.day(to)]
  if (first > last) throw new EtraceError('invalid_input', `from: ${first} is after ${last}`, 'swap --from and --to')
  const wanted = context.read((folder) => folder.noteDays(first, last))
  const days: DayResult[] = []
  for (const day of wanted) {
    context.progress({ done: days.length, total: wanted.length, label: `Pushing ${day}` })
    days.push(await push(day))
    if (days.slice(-FAILURES_IN_A_ROW).filter(hasFailed).length === FAILURES_IN_A_ROW) break
  }
  const status = days.find(hasFailed)?.status ?? (context.dryRun ? 'would_push' : 'pushed')
  return { from: from ? first : (wanted[0] ?? last), to: last, status, days, not_tried: wanted.slice(days.length) }
}

export default action({
  summary: "Copy a day's note to its page in Notion",
  access: 'shell',
  audience: 'outside',
  input,
  positionals: ['date'],
  writes: true,
  examples: ['notion push --dry-run', 'notion push --from 2026-03-09 --to 2026-03-15 --dry-run'],
  async run(context, request) {
    // Two pushes of a new day would each make a page.
    const release = context.dryRun ? undefined : acquire(context.statePath('notion.lock'))
    return pushDays(context, request).finally(release)
  },
  failure(result) {
    const failed = daysOf(result).find(hasFailed)
    return failed && `${failed.date} was not pushed: ${failed.reason}`
  },
  view(result, ui) {
    const days = daysOf(result)
    const unchanged = days.filter((day) => day.status === 'pushed' && !day.recorded)
    const shown = 'days' in result ? days.filter((day) => !unchanged.includes(day)) : days
    return [
      'days' in result && ui.header('Notion', `${result.from} to ${result.to}`, `${counted(days.length, 'note')}`),
      shown.map((day) => {
        if (hasFailed(day))
          return ui.failed(`${day.date} ${day.status === 'unknown' ? 'may not be complete' : 'was not pushed'}`)
        const did = day.status === 'would_push' ? 'would be pushed' : day.recorded ? 'pushed' : 'is up to date'
        return [
          ui.done(`${day.date} ${did} ${ui.dim(`· ${counted(day.blocks, 'block')}`)}`),
          !('days' in result) && day.url && ui.remark(day.url),
        ]
      }),
      'days' in result && [
        unchanged.length > 0 && ui.remark(`${unchanged.length} already up to date`),
        result.not_tried.length > 0 && ui.warning(`Stopped, with ${counted(result.not_tried.length, 'day')} not tried`),
      ],
    ]
  },
})
