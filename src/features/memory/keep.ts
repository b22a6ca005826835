/** Adding a memory, and ending one. */
import { dueWords } from '../../core/date-words.ts'
import type { Day } from '../../core/days.ts'
import { EtraceError, refuseIfAny } from '../../core/errors.ts'
import { nextId } from '../../journal/ids.ts'
import type { Transaction } from '../../journal/journal.ts'
import { withoutNulls } from '../../journal/revisions.ts'
import { comparable, holdsPhrase } from '../rules/measure.ts'
import { QUOTE_HINT, type Quote, quoteForm, quoteProblem } from './evidence.ts'
import { type EndRecord, type MemoryRecord, memoryLog } from './log.ts'
import { allMemories, type Memory, shown } from './memories.ts'

type Draft = Omit<MemoryRecord, 'type' | 'id' | 'created_at'>
type Author = MemoryRecord['by']

function requireMemory(tx: Transaction, field: string, id: string): Memory {
  const [memory] = shown(
    tx,
    allMemories(tx).filter((each) => each.id.toLowerCase() === id.trim().toLowerCase() && each.status !== 'forgotten'),
  )
  if (memory) return memory
  throw new EtraceError('not_found', `${field}: there is no memory ${id}`, 'run "etrace memory list"')
}

function refuseIfPersons(memory: Memory, by: Author, field: string, wayOut: string): void {
  if (by === 'agent' && memory.by === 'person')
    throw new EtraceError('conflict', `${field}: ${memory.id} is the person's own, and only they can remove it`, wayOut)
}

/** A part of the quote, or the same words on another day, would bring it back too. Words written since are new. */
function refuseIfForgotten(memories: Memory[], { date, quote }: Quote): void {
  const asked = quoteForm(quote)
  const overlaps = (other: string) => holdsPhrase(other, asked) || holdsPhrase(asked, other)
  const isSource = ({ status, evidence, ended_at = '' }: Memory) =>
    status === 'forgotten' &&
    evidence !== undefined &&
    (date === evidence.date || date <= ended_at.slice(0, 10)) &&
    overlaps(quoteForm(evidence.quote))
  const forgotten = memories.find(isSource)
  if (forgotten)
    throw new EtraceError(
      'conflict',
      `evidence.quote: the memory made from these words, ${forgotten.id}, was forgotten`,
      'leave it forgotten; the person can bring it back with "etrace remember"',
    )
}

const gist = ({ kind, text, aliases = [], due }: Draft) => JSON.stringify([kind, comparable(text), aliases, due])

export function addMemory(tx: Transaction, draft: Draft): { added: boolean; memory: Memory } {
  const { by, kind, due, evidence } = draft
  const problems = evidence ? quoteProblem(tx, 'evidence', evidence) : []
  refuseIfAny(problems, QUOTE_HINT)
  if (due && kind !== 'goal') refuseIfAny([`due: only a goal has one, and this is a ${kind}`], 'make its kind "goal"')
  const memories = allMemories(tx)
  if (evidence) refuseIfForgotten(allMemories(tx.whole), evidence)
  // A goal that has ended, or a fact that was replaced, does not come back because its day is read again.
  const isTwin = (other: Memory) =>
    gist(other) === gist(draft) &&
    (other.status === 'current'
      ? by === 'agent' || other.by === by
      : evidence && other.evidence?.date === evidence.date)
  const twin = shown(tx, memories.filter(isTwin)).find(({ status, withheld }) => status !== 'forgotten' && !withheld)
  const older = draft.replaces === undefined ? undefined : requireMemory(tx, 'replaces', draft.replaces)
  if (twin && (!older || twin.replaces === older.id)) return { added: false, memory: twin }
  if (older?.replaced_by)
    throw new EtraceError('conflict', `replaces: ${older.id} was replaced by ${older.replaced_by}`, 'replace that one')
  if (older) refuseIfPersons(older, by, 'replaces', 'add yours without "replaces", or ask them')
  const id = nextId(tx, memoryLog, 'M', tx.clock.today)
  const fields = { id, ...withoutNulls({ ...draft, replaces: older?.id }), created_at: tx.clock.timestamp }
  tx.append(memoryLog, { type: 'memory', ...fields })
  return { added: true, memory: { ...fields, status: 'current' } }
}

export function endMemory(tx: Transaction, id: string, status: EndRecord['status'], by: Author): Memory {
  const memory = requireMemory(tx, 'id', id)
  if (status === 'forgotten') refuseIfPersons(memory, by, 'id', `they can run "etrace memory forget ${memory.id}"`)
  else if (memory.kind !== 'goal')
    refuseIfAny([`id: ${memory.id} is a ${memory.kind}, and only a goal is closed`], 'use "etrace memory forget"')
  else if (memory.replaced_by)
    throw new EtraceError('conflict', `id: ${memory.id} was replaced by ${memory.replaced_by}`, 'close that one')
  if (memory.status === status) return memory
  const created_at = tx.clock.timestamp
  const end = { id: nextId(tx, memoryLog, 'ME', tx.clock.today), memory_id: memory.id, status, by, created_at }
  tx.append(memoryLog, { type: 'end', ...end })
  return { ...memory, status, ended_at: created_at, ended_by: by }
}

export const dueDay = (tx: Transaction, argument: string | undefined): Day | undefined =>
  argument === undefined ? undefined : (dueWords(argument)?.(tx.clock.today) ?? tx.clock.day(argument))
