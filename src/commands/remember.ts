import * as z from 'zod'
import { memoryFields } from '../features/memory/fields.ts'
import { addMemory, dueDay } from '../features/memory/keep.ts'
import { KINDS } from '../features/memory/log.ts'
import { keptView } from '../views/memory.ts'
import { mutation } from './declaration.ts'

export default mutation({
  summary: 'Keep something in mind, for you and for the agent',
  access: 'owner',
  input: z.strictObject({
    ...memoryFields,
    kind: z.enum(KINDS).optional().describe('By default a goal with --due, a person with --aliases, and else a fact'),
  }),
  positionals: ['text'],
  freeText: 'text',
  aliases: { alias: 'aliases' },
  examples: ['remember "Mia is my sister"', 'remember "Call Mia" --due tomorrow'],
  run: (tx, { kind, due, ...fields }) =>
    addMemory(tx, {
      kind: kind ?? (due ? 'goal' : fields.aliases ? 'person' : 'fact'),
      ...fields,
      due: dueDay(tx, due),
      by: 'person',
    }),
  view: keptView,
})
