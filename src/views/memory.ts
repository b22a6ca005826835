import { type Day, daysBetween } from '../core/days.ts'
import { counted, shortDay } from '../core/wording.ts'
import type { Memory } from '../features/memory/memories.ts'
import type { Ui, View } from '../terminal/ui.ts'

const WHY_WITHHELD = {
  private: 'withheld from agents: its words are private',
  deleted: 'withheld from agents: its quote was deleted from the note',
}

const voiceOf = (by: Memory['by']) => (by === 'person' ? 'person' : 'ai')

export function memoryView(memory: Memory, ui: Ui): View {
  const { id, text, by, aliases, due, evidence, status, replaced_by, ended_by, withheld } = memory
  const facts = [
    id,
    by === 'person' ? 'from you' : 'from the agent',
    aliases?.length && `also ${aliases.join(', ')}`,
    due && `due ${due}`,
    status !== 'current' && (status === 'replaced' ? `replaced by ${replaced_by}` : status),
    ended_by === 'agent' && 'closed by the agent',
  ]
  return [
    ui.quote(text, voiceOf(by)),
    evidence && ui.hang('    ', ui.dim(`${evidence.date}: “${evidence.quote}”`)),
    ui.hang('    ', ui.dim(facts.filter(Boolean).join(' · '))),
    withheld && ui.hang('    ', ui.caution(WHY_WITHHELD[withheld])),
  ]
}

export const keptView = ({ added, memory }: { added: boolean; memory: Memory }, ui: Ui): View => [
  ui.done(added ? 'Remembered' : 'That is remembered already'),
  memoryView(memory, ui),
]

export function goalsDueView(
  goals: { id: string; text: string; due: Day; by: Memory['by'] }[],
  day: Day,
  ui: Ui,
): View {
  const when = (due: Day) =>
    due === day
      ? ui.caution('today')
      : due < day
        ? ui.bad(`${counted(daysBetween(due, day), 'day')} ago`)
        : shortDay(due)
  return (
    goals.length > 0 && [
      ui.section('Due'),
      goals.map(({ id, text, due, by }) => ui.quote(`${text} ${ui.dim('·')} ${when(due)} ${ui.dim(id)}`, voiceOf(by))),
      ui.command(`etrace memory close ${goals[0]?.id} --outcome done`),
    ]
  )
}
