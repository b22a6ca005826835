/** `data/care.jsonl`: the days on which an agent read of a crisis. etrace tells no one of them. */
import * as z from 'zod'
import { addDays, type Day } from '../../core/days.ts'
import { EtraceError, refuseIfAny } from '../../core/errors.ts'
import { StoredDay } from '../../core/fields.ts'
import { nextId } from '../../journal/ids.ts'
import { defineLog, type Journal, type Transaction } from '../../journal/journal.ts'
import { ensureFileFor, writeAiBlock } from '../../journal/write.ts'
import { type Quote, quoteProblem } from '../memory/evidence.ts'
import { standing } from '../trackers/events.ts'
import { careText } from './text.ts'

/** A flag is in the context of its own day, and of so many after it. */
const DAYS_AFTER = 7

export const careLog = defineLog({
  name: 'care',
  /** A record either flags a day or `removes` a flag. */
  schema: () =>
    z.object({ id: z.string(), date: StoredDay, quote: z.string().optional(), removes: z.string().optional() }),
  dayOf: (record) => record.date,
  prose: ['quote'],
  visibleTo: (_, audience) => audience === 'agent',
})

export const flagsOf = (folder: Journal, from: Day, to: Day = from) => standing(folder.records(careLog, from, to))
export const isFlagged = (folder: Journal, day: Day): boolean => flagsOf(folder, day).length > 0

export function refuseScoringIfFlagged(folder: Journal, day: Day): void {
  if (isFlagged(folder.whole, day))
    throw new EtraceError('conflict', `date: ${day} has a care flag, so it is not scored`, 'leave this step out')
}

export function flagDay(tx: Transaction, { date, quote }: Quote) {
  refuseIfAny(
    quoteProblem(tx.seenBy('agent'), 'input', { date, quote }).map((problem) => problem.replace('input.', '')),
    'copy the words as "etrace note context" gives them',
  )
  const [earlier] = flagsOf(tx, date)
  const id = earlier?.id ?? nextId(tx, careLog, 'CARE', date)
  const record = { id, date, quote, recorded_at: tx.clock.timestamp }
  if (!earlier) tx.append(careLog, record)
  if (tx.settings.care.enabled) {
    ensureFileFor(tx, date, 'ai:care')
    writeAiBlock(tx, date, 'ai:care', careText(tx.settings))
  }
  return { id, added: !earlier }
}

export function clearFlags(tx: Transaction, date: Day): string[] {
  const ids = flagsOf(tx, date).map(({ id }) => id)
  for (const id of ids) tx.append(careLog, { id: `${id}:removed${tx.idSuffix}`, date, removes: id })
  if (tx.whole.note(date)?.blocks.some(({ key }) => key === 'ai:care')) writeAiBlock(tx, date, 'ai:care', '')
  return ids
}

/** For an agent's context. It names the days, and repeats none of their words. */
export function careInContext(folder: Journal, day: Day) {
  const flagged = [...new Set(flagsOf(folder, addDays(day, -DAYS_AFTER), day).map(({ date }) => date))]
  if (flagged.length === 0) return {}
  const guidance =
    'The person wrote of a crisis. Leave those days unscored. Be gentle and plain: no cheer, no diagnosis, no question about it, and no word of it in any block, memory, summary or mail.'
  return { care: { flagged, guidance } }
}
