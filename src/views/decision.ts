import type { Decision, DecisionRecord } from '../features/loop/decisions.ts'
import type { Ui, View } from '../terminal/ui.ts'

export const whoseCall = ({ value_source }: DecisionRecord): string =>
  value_source === 'user' ? 'as you asked' : "the agent's own call"

export const decisionLines = (decision: DecisionRecord & Partial<Decision>, ui: Ui): View => [
  ui.text(`${ui.bold(decision.id)} ${ui.dim(`· ${whoseCall(decision)}`)}`),
  ui.quote(decision.decision, 'ai'),
  decision.rule_changes.map(({ rule_id, scope, superseded_by }) =>
    ui.hang('  + ', `${rule_id} ${ui.dim(`· ${scope}${superseded_by ? ` · older than ${superseded_by}` : ''}`)}`),
  ),
  decision.pending && ui.hang(ui.caution('  ! '), `Marked pending: ${decision.pending.reason}`),
]
