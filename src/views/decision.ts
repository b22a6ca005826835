import { describeCorrection } from '../features/loop/corrections.ts'
import type { Decision, DecisionRecord } from '../features/loop/decisions.ts'
import { isRelayedId } from '../features/loop/relayed.ts'
import type { Ui, View } from '../terminal/ui.ts'

export const whoseCall = ({ value_source, feedback_ids }: DecisionRecord): string => {
  const isRelayed = feedback_ids.some(isRelayedId)
  if (value_source === 'user') return isRelayed ? 'as relayed by the agent' : 'as you asked'
  return `the agent's own call${isRelayed ? ', on what it relayed' : ''}`
}

export const decisionLines = (decision: DecisionRecord & Partial<Decision>, ui: Ui): View => [
  ui.text(`${ui.bold(decision.id)} ${ui.dim(`· ${whoseCall(decision)}`)}`),
  ui.quote(decision.decision, 'ai'),
  decision.rule_changes.map(({ rule_id, scope, superseded_by }) =>
    ui.hang('  + ', `${rule_id} ${ui.dim(`· ${scope}${superseded_by ? ` · older than ${superseded_by}` : ''}`)}`),
  ),
  decision.corrections?.map((correction) => ui.hang('  = ', describeCorrection(correction))),
  decision.pending && ui.hang(ui.caution('  ! '), `Marked pending: ${decision.pending.reason}`),
]
