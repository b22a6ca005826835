/** `data/memories.jsonl`: what is kept in mind about people, facts and goals, and what became of each. */
import * as z from 'zod'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { dayOfId } from '../../journal/ids.ts'
import { defineLog } from '../../journal/journal.ts'
import { StoredEvidence } from './evidence.ts'

export const KINDS = ['person', 'fact', 'goal'] as const
export const OUTCOMES = ['done', 'dropped'] as const

const shared = { id: z.string(), by: z.enum(['person', 'agent']), created_at: StoredTimestamp }

const StoredMemory = z.object({
  type: z.literal('memory'),
  ...shared,
  kind: z.enum(KINDS),
  text: z.string(),
  aliases: z.array(z.string()).optional(),
  due: StoredDay.optional(),
  evidence: StoredEvidence.optional(),
  replaces: z.string().optional(),
})
export type MemoryRecord = z.infer<typeof StoredMemory>

const StoredEnd = z.object({
  type: z.literal('end'),
  ...shared,
  memory_id: z.string(),
  status: z.enum([...OUTCOMES, 'forgotten']),
})
export type EndRecord = z.infer<typeof StoredEnd>

export const memoryLog = defineLog({
  name: 'memories',
  prose: ['text', 'aliases', 'evidence.quote'],
  schema: () => z.discriminatedUnion('type', [StoredMemory, StoredEnd]),
  dayOf: (record) => dayOfId(record.id) ?? record.created_at.slice(0, 10),
  quotes: (record) => (record.type === 'memory' && record.evidence ? [record.evidence.date] : []),
})
