import * as z from 'zod'
import { Text, Timestamp } from '../core/fields.ts'
import { CorrectionInput } from '../features/loop/corrections.ts'
import { decide } from '../features/loop/decide.ts'
import { CheckInput } from '../features/rules/checks.ts'
import { decisionLines } from '../views/decision.ts'
import { mutation } from './declaration.ts'

const RuleChange = z.strictObject({
  rule_id: Text.describe('A new id, also for a replacement'),
  scope: Text.describe('topic:aspect. The rule replaces the active one with the same scope'),
  text: Text.describe('The rule'),
  expressed_at: Timestamp.describe('When the person gave the feedback'),
  source_feedback_id: Text.optional().describe('One of feedback_ids; by default the first'),
  reason: z.unknown().optional().describe('Why the rule is made, as text'),
  scope_reason: Text.nullish().describe('Why a new scope is needed beside others of the same topic'),
  check: CheckInput.nullish().describe(
    'Limits that note write enforces. Left out, those of the replaced rule stay; null drops them',
  ),
})

export default mutation({
  summary: 'Record a decision and its rules. See also "decision list" and "decision pending"',
  access: 'agent',
  input: z.strictObject({
    feedback_ids: z.array(Text).min(1).describe('The feedback that this settles'),
    decision_text: Text.describe('What will be done, as the person will read it'),
    value_source: z.enum(['user', 'agent_decision']).describe('Whether the person or the agent chose the specifics'),
    rule_changes: z.array(RuleChange).max(1000).nullish().describe('The rules to add'),
    corrections: z
      .array(CorrectionInput)
      .max(100)
      .nullish()
      .describe('Numbers that are wrong. Make each later in the same batch'),
  }),
  file: { json: true },
  examples: ['decide FILE'],
  exampleFile: {
    feedback_ids: ['2026-03-15:feedback:65e20af7a712'],
    decision_text: 'Headlines leave the weather out.',
    value_source: 'user',
    rule_changes: [
      {
        rule_id: 'no-weather',
        scope: 'headline:subject',
        scope_reason: 'It is about what a headline says, not how long it is.',
        text: 'A headline does not mention the weather.',
        expressed_at: '2026-03-15T18:30:00+00:00',
        check: { block: 'headline', must_not_contain: ['rain', 'sunny', 'weather'] },
      },
    ],
  },
  run: (tx, input) => ({ decision: decide(tx, input) }),
  view: ({ decision }, ui) => [
    ui.done(`Decided; the rules are at version ${decision.rules_version}`),
    decisionLines(decision, ui),
  ],
})
