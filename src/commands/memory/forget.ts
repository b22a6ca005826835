import * as z from 'zod'
import { MemoryId } from '../../features/memory/fields.ts'
import { endMemory } from '../../features/memory/keep.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'Remove a memory; the agent may not add it again from the same words',
  access: 'agent',
  input: z.strictObject({ id: MemoryId }),
  positionals: ['id'],
  examples: ['memory forget M-20260315-1'],
  run: (tx, { id }) => ({ forgotten: endMemory(tx, id, 'forgotten', tx.caller === 'agent' ? 'agent' : 'person').id }),
  view: ({ forgotten }, ui) => [ui.done(`Forgot ${forgotten}`), ui.remark('Your notes are as they were.')],
})
