/** The demo's feedback: three rules with checks, one of them replaced, one rule without, and today's loose ends. */

import type { Day } from '../../core/days.ts'
import { pendingFeedback } from '../../features/loop/feedback.ts'
import { activeRules, type RuleCheck } from '../../features/rules/rules.ts'
import type { Script } from './script.ts'
import { asOf, perform, type Stage } from './stage.ts'

/** The day on which the rule without a check is made, which is also a day whose scene is uneventful. */
export const QUIET_DAY = 37

function settle(
  tx: Stage,
  date: Day,
  words: { decision: string; rule: string },
  rule: { rule_id: string; scope: string; check?: RuleCheck },
) {
  const at = asOf(tx, date, '12:30')
  const pending = pendingFeedback(at)
  const { decision } = perform<{ decision: { id: string } }>(at, 'decide', {
    feedback_ids: pending.map(({ id }) => id),
    decision_text: words.decision,
    value_source: 'user',
    rule_changes: [{ ...rule, text: words.rule, expressed_at: pending[0]?.observed_at }],
  })
  perform(at, 'outreach send', { scan: 'ok', kind: 'report', decision: [decision.id] })
}

function ask(tx: Stage, date: Day, words: { question: string; candidates: string[] }, evidence: object): string {
  const doubt = { source: 'note', date, evidence, candidates: words.candidates, uncertainty: words.question }
  const { question } = perform<{ question: { id: string } }>(tx, 'question add', {
    ...doubt,
    dimensions: ['P'],
    dedupe_key: `demo-${date}`,
  })
  perform(tx, 'outreach send', { scan: 'ok' })
  return question.id
}

/** What happens in the loop on the morning of the demo's day `index`. */
export function morningFeedback(tx: Stage, script: Script, index: number, date: Day): void {
  const morning = asOf(tx, date, '09:00')
  const say = (text: string) => perform(morning, 'feedback add', { text })
  const { oneSentence, noUser, quiet, shorter } = script
  if (index === 9) {
    say(oneSentence.feedback)
    settle(tx, date, oneSentence, {
      rule_id: 'one-sentence',
      scope: 'headline:length',
      check: { block: 'headline', max_sentences: 1 },
    })
  } else if (index === 22) {
    say(noUser.feedback)
    settle(tx, date, noUser, {
      rule_id: 'say-you',
      scope: 'narrative:address',
      check: { block: 'narrative', must_not_contain: [noUser.phrase] },
    })
  } else if (index === QUIET_DAY) {
    const id = ask(morning, date, quiet, { kind: 'behavior', text: quiet.question })
    perform(asOf(tx, date, '10:15'), 'question answer', { id, text: quiet.answer })
    settle(tx, date, quiet, { rule_id: 'quiet-is-calm', scope: 'mood:quiet-days' })
  } else if (index === 52) {
    say(shorter.feedback)
    settle(tx, date, shorter, {
      rule_id: 'short-headline',
      scope: 'headline:length',
      check: { block: 'headline', max_words: script.headlineWords },
    })
  }
}

/** A rule without a check needs the agent to say where it was used. */
export function claimQuietRule(tx: Stage, date: Day, retold: string): void {
  const { version, rules } = activeRules(tx)
  const decision_ids = rules.flatMap(({ id, decision_id }) => (id === 'quiet-is-calm' && decision_id) || [])
  const use = { task: 'daily', target: tx.notePath(date), before: '', after: retold, status: 'changed' }
  perform(tx, 'usage add', { ...use, rule_version: version, decision_ids, verified_readback: true })
}

export function leaveLooseEnds(tx: Stage, { open, wish, relayed }: Script, date: Day): void {
  perform(asOf(tx, date, '18:30'), 'feedback add', { text: wish })
  perform(asOf(tx, date, '18:40'), 'feedback relay', { text: relayed })
  ask(tx, date, open, { kind: 'quote', text: open.quote })
}
