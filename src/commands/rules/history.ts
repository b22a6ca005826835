import * as z from 'zod'
import { EtraceError } from '../../core/errors.ts'
import { Text } from '../../core/fields.ts'
import { inTimeOrder } from '../../core/order.ts'
import { didYouMean } from '../../core/suggest.ts'
import { counted } from '../../core/wording.ts'
import { readRules, scopePrefix } from '../../features/rules/rules.ts'
import { ruleLines } from '../../views/rule.ts'
import { query } from '../declaration.ts'

export default query({
  summary: 'List every rule that a scope has had, oldest first',
  access: 'agent',
  input: z.strictObject({ scope: Text.describe('The scope, such as narrative:length') }),
  positionals: ['scope'],
  examples: ['rules history headline:length'],
  run(folder, { scope }) {
    const { version, rules } = readRules(folder)
    const own = rules.filter((rule) => rule.scope === scope).sort((a, b) => a.added_in_version - b.added_in_version)
    if (own.length === 0) {
      const scopes = [...new Set(rules.map((rule) => rule.scope))]
      const below = scopes.filter((other) => scopePrefix(other) === scope)
      const guess = below.length > 0 ? `; under it are ${below.join(', ')}` : didYouMean(scope, scopes)
      throw new EtraceError('not_found', `scope: no rule has had ${scope}${guess}`, 'run "etrace rules list --all"')
    }
    const dated = own.map((rule) => ({ ...rule, date: folder.clock.dayOf(rule.expressed_at) }))
    return { version, scope, rules: inTimeOrder(dated, (rule) => rule.expressed_at) }
  },
  view: ({ scope, rules }, ui) => [
    ui.header('History', scope, counted(rules.length, 'rule')),
    rules.map((rule) => [
      '',
      ruleLines(rule, ui, rule.date),
      rule.superseded_reason && ui.hang('    ', ui.dim(`Ended: ${rule.superseded_reason}`)),
    ]),
  ],
})
