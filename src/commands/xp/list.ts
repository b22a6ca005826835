import * as z from 'zod'
import { daysBetween } from '../../core/days.ts'
import { listWindow } from '../../core/fields.ts'
import { shortNumber, sum } from '../../core/numbers.ts'
import { counted } from '../../core/wording.ts'
import { currentXp, xpLog } from '../../features/xp/xp.ts'
import { newestRows } from '../../journal/log-rows.ts'
import { barCells } from '../../terminal/marks.ts'
import { padStart } from '../../terminal/text.ts'
import { FULL_DAY } from '../../views/xp-day.ts'
import { query } from '../declaration.ts'

export default query({
  summary: 'List the XP of each scored day, oldest first',
  access: 'agent',
  input: z.strictObject(listWindow),
  examples: ['xp list --limit 7'],
  run(folder, window) {
    const records = newestRows(folder, xpLog, window, (from, to) => currentXp(folder, from, to))
    const days = records.map((record) => ({ ...record, events: record.events }))
    return { days, total: sum(days.map(({ total }) => total)) }
  },
  view: ({ days, total }, ui) => [
    ui.header('Growth', days.length > 0 ? `${total} XP from ${counted(days.length, 'day')}` : 'no scored days'),
    days.length > 0 && '',
    days.map(({ date, total, events }, at) => {
      const skipped = daysBetween(days[at - 1]?.date ?? date, date) - 1
      return [
        skipped > 0 && ui.remark(`${counted(skipped, 'day')} not scored`),
        `  ${date} ${ui.series('XP', ui.bar(total, FULL_DAY, barCells(ui, 19)))} ${padStart(String(total), 3)}`,
        events.map(({ points, title, event_id }) =>
          ui.hang(ui.series('XP', `    +${shortNumber(points)} `), title ?? event_id),
        ),
      ]
    }),
  ],
})
