import * as z from 'zod'
import { DateArgument, Text } from '../../core/fields.ts'
import { careFor } from '../../features/care/offer.ts'
import { sayInNote } from '../../features/loop/say.ts'
import { careView } from '../../views/care.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'Tell the agent what to do differently. With no TEXT it asks, or reads stdin',
  access: 'owner',
  input: z.strictObject({
    text: Text.describe('Your words; each paragraph is one piece of feedback'),
    date: DateArgument.optional().describe('The note that it goes into; by default today'),
  }),
  freeText: 'text',
  personsText: 'inserts',
  examples: ['feedback add "Keep the headline under ten words."'],
  async ask({ text }, terminal) {
    if (text !== undefined && text !== '-') return {}
    return {
      text: await (terminal.interactive
        ? terminal.askText('What should the agent do differently?')
        : terminal.readAll()),
    }
  },
  run: (tx, { text, date }) => ({ ...sayInNote(tx, tx.clock.day(date), text), ...careFor(tx, text) }),
  view: ({ text, answered, note, care }, ui) => [
    ui.done("Kept for the agent's next run"),
    ui.quote(text),
    answered.map((id) => ui.done(`That answers ${id}`)),
    ui.remark(`In ${ui.path(note)}, where you can still change it.`),
    careView(care, ui),
  ],
})
