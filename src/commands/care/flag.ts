import { longDay } from '../../core/days.ts'
import { flagDay } from '../../features/care/flags.ts'
import { careText } from '../../features/care/text.ts'
import { Evidence } from '../../features/memory/evidence.ts'
import { careView } from '../../views/care.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'Mark a day whose words speak of a crisis, and put where to turn into its note. It tells no one',
  access: 'agent',
  input: Evidence,
  file: { json: true },
  examples: ['care flag FILE'],
  exampleFile: { date: '2026-03-14', quote: 'lay in the dark' },
  run(tx, input) {
    const date = tx.clock.day(input.date)
    return { ...flagDay(tx, { date, quote: input.quote }), date, care: careText(tx.settings) }
  },
  view: ({ date, added, care }, ui) => [
    ui.done(`${added ? 'Flagged' : 'Already flagged:'} ${longDay(date)}`),
    careView(care, ui),
  ],
})
