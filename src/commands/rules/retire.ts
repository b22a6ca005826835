import * as z from 'zod'
import { Text } from '../../core/fields.ts'
import { retireRule } from '../../features/rules/lookup.ts'
import { shownRule } from '../../features/rules/rules.ts'
import { ruleLines } from '../../views/rule.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'End a rule without putting another in its place',
  access: 'agent',
  input: z.strictObject({
    id: Text.describe('The rule, as rules list shows it'),
    reason: Text.describe('Why it no longer holds'),
  }),
  positionals: ['id'],
  examples: ['rules retire short-headline --reason "longer is fine now"'],
  run: (tx, { id, reason }) => {
    const { version, rule } = retireRule(tx.whole, id, reason)
    return { version, rule: shownRule(tx, rule) }
  },
  view: ({ rule }, ui) => [ui.done('Retired, and kept in the history'), ruleLines(rule, ui, rule.scope)],
})
