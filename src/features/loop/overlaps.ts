/** Rules that may be saying different things about one output. */

import { ascending, groupBy } from '../../core/order.ts'
import type { Journal } from '../../journal/journal.ts'
import { activeRules, type Rule, scopePrefix } from '../rules/rules.ts'
import { findDecision } from './decisions.ts'
import type { Ledger } from './ledger.ts'
import { isApplied, type Receipt, speaksFor } from './receipts.ts'

/** Pairs of active rules with one prefix, from different decisions, that the receipts name for the same output. */
export function scopeOverlaps(folder: Journal, ledger: Ledger, receipts: Receipt[]) {
  const byDecision = groupBy(receipts, (receipt) => receipt.decision_ids)
  const used = activeRules(folder)
    .rules.flatMap((rule) => {
      const decision = ledger.makerOf(rule)
      const own = byDecision.get(decision?.id ?? '')?.filter((receipt) => speaksFor(receipt, rule, decision?.id))
      return own ? { rule, decision, outputs: groupBy(own, ({ task, target }) => `${task} -> ${target}`) } : []
    })
    .sort((a, b) => ascending(a.rule.id, b.rule.id))
  const reasonFor = (rule: Rule) =>
    findDecision(folder, ledger.makerOf(rule)?.id ?? '')?.rule_changes.find(({ rule_id }) => rule_id === rule.id)
      ?.scope_reason
  return used.flatMap((first, at) =>
    used.slice(at + 1).flatMap((second) => {
      if (first.decision === second.decision || scopePrefix(first.rule.scope) !== scopePrefix(second.rule.scope))
        return []
      const outputs = [...first.outputs.keys()].filter((output) => second.outputs.has(output)).sort()
      const applied = (side: typeof first, output: string) => side.outputs.get(output)?.some(isApplied)
      const overlap = {
        rule_ids: [first.rule.id, second.rule.id],
        scopes: [first.rule.scope, second.rule.scope],
        outputs,
        only_one_applied: outputs.filter((output) => applied(first, output) !== applied(second, output)),
        scope_reason: reasonFor(second.rule) ?? reasonFor(first.rule) ?? null,
      }
      return outputs.length > 0 ? overlap : []
    }),
  )
}
