import * as z from 'zod'
import { Evidence } from '../../features/memory/evidence.ts'
import { memoryFields } from '../../features/memory/fields.ts'
import { addMemory, dueDay } from '../../features/memory/keep.ts'
import { KINDS } from '../../features/memory/log.ts'
import { keptView } from '../../views/memory.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: "Keep a person, a fact or a goal in mind, with a quote that is looked up in the person's words",
  access: 'agent',
  input: z.strictObject({
    kind: z.enum(KINDS).describe('A goal is anything that they mean to do, or have promised'),
    ...memoryFields,
    evidence: Evidence.describe('Where the person said it'),
  }),
  file: { json: true },
  examples: ['memory add FILE'],
  exampleFile: {
    kind: 'fact',
    text: 'The mended recipe book went back to its owner.',
    evidence: { date: '2026-03-15', quote: 'Gave back the recipe book' },
  },
  run: (tx, { due, evidence: { date, quote }, ...fields }) =>
    addMemory(tx, { ...fields, due: dueDay(tx, due), evidence: { date: tx.clock.day(date), quote }, by: 'agent' }),
  view: keptView,
})
