import * as z from 'zod'
import { listWindow } from '../../core/fields.ts'
import { KINDS } from '../../features/memory/log.ts'
import { allMemories, type Memory, shown } from '../../features/memory/memories.ts'
import { memoryView } from '../../views/memory.ts'
import { query } from '../declaration.ts'

const TITLES = { person: 'People', fact: 'Facts', goal: 'Goals' }

export default query({
  summary: 'List what is kept in mind, oldest first, with who said it and where',
  access: 'agent',
  input: z.strictObject({
    kind: z.enum(KINDS).optional().describe('Only this kind'),
    all: z.boolean().optional().describe('Also what was replaced, done or dropped'),
    limit: listWindow.limit,
  }),
  examples: ['memory list', 'memory list --kind goal --all'],
  run(folder, { kind, all, limit = Number.POSITIVE_INFINITY }) {
    const isListed = (memory: Memory) =>
      (all ? memory.status !== 'forgotten' : memory.status === 'current') && memory.kind === (kind ?? memory.kind)
    return { memories: shown(folder, allMemories(folder).filter(isListed)).slice(-limit) }
  },
  view: ({ memories }, ui) => [
    ui.header('Memories', `${memories.length || 'none'} listed`),
    memories.length === 0 && ui.command('etrace remember "Mia is my sister"', 'To add one:'),
    KINDS.map((kind) => {
      const ofKind = memories.filter((memory) => memory.kind === kind)
      return ofKind.length > 0 && [ui.section(TITLES[kind]), ofKind.map((memory) => memoryView(memory, ui))]
    }),
  ],
})
