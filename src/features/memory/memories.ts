/** The memories as they stand, and which of them may be shown. */
import { WITHHELD } from '../../document/private.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import type { Journal } from '../../journal/journal.ts'
import { byCreation } from '../../journal/revisions.ts'
import { type Loss, lossOf } from './evidence.ts'
import { type EndRecord, type MemoryRecord, memoryLog } from './log.ts'

export interface Memory extends Omit<MemoryRecord, 'type'> {
  status: 'current' | 'replaced' | EndRecord['status']
  replaced_by?: string
  ended_at?: string
  ended_by?: EndRecord['by']
  /** Why it is kept from agents and from all that leaves the journal. Only the person gets such a memory. */
  withheld?: Loss
}

/** Oldest first, withheld or not: pass them through `shown` on their way out. */
export function allMemories(folder: Journal): Memory[] {
  const records = [...folder.scan(memoryLog)].sort(byCreation)
  const memories = new Map<string, Memory>()
  for (const record of records) {
    if (record.type !== 'memory') continue
    const { type: _, id, ...fields } = record
    memories.set(id, { id, ...fields, status: 'current' })
  }
  for (const { id, replaces = '' } of memories.values()) {
    const older = memories.get(replaces)
    if (older) Object.assign(older, { status: 'replaced', replaced_by: id })
  }
  for (const record of records) {
    const memory = record.type === 'end' && memories.get(record.memory_id)
    if (memory && memory.status !== 'forgotten')
      Object.assign(memory, { status: record.status, ended_at: record.created_at, ended_by: record.by })
  }
  return [...memories.values()]
}

export const currentMemories = (folder: Journal): Memory[] =>
  allMemories(folder).filter(({ status }) => status === 'current')

function lossOfMemory(folder: Journal, { text, aliases = [], evidence }: Memory): Loss | undefined {
  if ([text, ...aliases].some((words) => hasPrivateTag(words) || words.includes(WITHHELD))) return 'private'
  return evidence && lossOf(folder, evidence)
}

/** Those that may be passed on. Each one's note is read, so filter first. */
export const shareable = (folder: Journal, memories: Memory[]): Memory[] =>
  memories.filter((memory) => !lossOfMemory(folder, memory))

/** The same, but the person gets the others too, each with its reason. */
export function shown(folder: Journal, memories: Memory[]): Memory[] {
  if (folder.audience !== 'owner') return shareable(folder, memories)
  return memories.map((memory) => {
    const withheld = lossOfMemory(folder, memory)
    return withheld ? { ...memory, withheld } : memory
  })
}
