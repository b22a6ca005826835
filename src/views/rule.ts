import { isRelayedId } from '../features/loop/relayed.ts'
import { describeCheck } from '../features/rules/checks.ts'
import type { Rule } from '../features/rules/rules.ts'
import type { Ui, View } from '../terminal/ui.ts'

const standingOf = (rule: Rule): string =>
  rule.status === 'superseded' ? `replaced by ${rule.superseded_by}` : rule.status

/** A rule in full: people read these to see what the agent was told, so the text is never cut. */
export function ruleLines(rule: Rule, ui: Ui, ...facts: string[]): View {
  const active = rule.status === 'active'
  const origin = isRelayedId(rule.source_feedback_id) ? ['relayed by the agent'] : []
  const details = [...facts, ...origin, ...(active ? [] : [standingOf(rule)])].map((fact) => ui.dim(` · ${fact}`))
  const tense = active ? 'enforced' : 'was enforced'
  return [
    ui.hang(active ? ui.good('  ● ') : ui.dim('  ○ '), ui.bold(rule.id) + details.join('')),
    ui.hang('    ', active ? rule.text : ui.dim(rule.text)),
    rule.check && ui.hang('    ', (active ? ui.accent : ui.dim)(`${tense} on the ${describeCheck(rule.check)}`)),
  ]
}
