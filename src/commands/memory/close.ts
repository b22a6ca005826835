import * as z from 'zod'
import { MemoryId } from '../../features/memory/fields.ts'
import { endMemory } from '../../features/memory/keep.ts'
import { OUTCOMES } from '../../features/memory/log.ts'
import { memoryView } from '../../views/memory.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'End a goal, as done or dropped',
  access: 'agent',
  input: z.strictObject({ id: MemoryId, outcome: z.enum(OUTCOMES).describe('What became of it') }),
  positionals: ['id', 'outcome'],
  examples: ['memory close M-20260315-2 --outcome done'],
  run: (tx, { id, outcome }) => ({ memory: endMemory(tx, id, outcome, tx.caller === 'agent' ? 'agent' : 'person') }),
  view: ({ memory }, ui) => [ui.done(memory.status === 'done' ? 'Done' : 'Dropped'), memoryView(memory, ui)],
})
