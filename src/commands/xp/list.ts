import * as z from 'zod'
import { barCells } from '../../cli/marks.ts'
import { padStart } from '../../cli/text.ts'
import { daysBetween } from '../../domain/days.ts'
import { listWindow } from '../../domain/fields.ts'
import { newestRows } from '../../domain/log-rows.ts'
import { currentXp, xpLog } from '../../domain/models/xp.ts'
import { shortNumber, sum } from '../../domain/numbers.ts'
import { counted } from '../../domain/wording.ts'
import { query } from '../declaration.ts'
import { FULL_DAY, xpEvents } from './day.ts'

export default query({
  summary: 'List the XP of each scored day, oldest first',
  input: z.strictObject(listWindow),
  examples: ['xp list --limit 7'],
  run(folder, window) {
    const records = newestRows(folder, xpLog, window, (from, to) => currentXp(folder, from, to))
    const days = records.map((record) => ({ ...record, events: xpEvents(folder, record) }))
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
