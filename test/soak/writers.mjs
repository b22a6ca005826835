// One writer of each kind. A write carries a token, and `parts` counts it in each place that its transaction changes.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'

const LEVELS = { rhythm: 1, learning: 1, boundaries: 1, action: 1, reflection: 1, connection: 1 }

const estimate = (source) => ({ provenance: 'model_inference', source, confidence: 'low' })
const points = (date, token) =>
  ['morning', 'noon'].map((slot) => ({ date, slot, P: 3, A: 3, D: 3, ...estimate(token) }))
const xp = (date, token) => ({
  date,
  levels: LEVELS,
  ordinary: 1,
  events: [{ event_id: token, occurred_on: date, points: 1 }],
})
const g = (date, token) => ({ date, items: [{ code: 'B1', value: 5, ...estimate(token) }] })
const question = (date, token) => ({
  ...{ source: 'note', date, evidence: { kind: 'behavior', text: 'A habit' }, candidates: ['yes', 'no'] },
  ...{ uncertainty: 'Is it?', dimensions: ['P'], dedupe_key: token },
})

export const WRITERS = {
  'note add': { call: (token) => [['note', 'add', token]], parts: { note: 1 } },
  'feedback add': { call: (token) => [['feedback', 'add', token]], parts: { note: 1, feedback: 1 } },
  'note write': { call: (token) => [['note', 'write', 'today', 'headline', '-'], token], parts: { blocks: 1 } },
  'pad add': { call: (token, { date }) => [['pad', 'add', '-'], points(date, token)], parts: { pad: 2 } },
  'xp score': { call: (token, { date }) => [['xp', 'score', '-'], xp(date, token)], parts: { xp: 1 } },
  'g predict': { call: (token, { date }) => [['g', 'predict', '-'], g(date, token)], parts: { g: 1, predictions: 1 } },
  batch: {
    call(token, { date }) {
      const operations = [
        { command: 'pad add', input: { points: points(date, token) } },
        { command: 'question add', input: question(date, token) },
        { command: 'xp score', input: xp(date, token) },
      ]
      return [['batch', '-'], { operations }]
    },
    parts: { pad: 2, questions: 1, xp: 1 },
  },
  decide: {
    call(token, { now, feedbackId }) {
      const rule_changes = [{ rule_id: token, scope: 'soak:rule', text: 'A rule', expressed_at: now }]
      return [
        ['decide', '-'],
        { feedback_ids: [feedbackId], decision_text: 'Decided', value_source: 'user', rule_changes },
      ]
    },
    parts: { decisions: 1, rules: 1 },
  },
  import: {
    call(token, { date, scratch }) {
      const file = join(scratch, `${date}-${token.replaceAll(/\d/g, (digit) => 'abcdefghij'[digit])}.md`)
      writeFileSync(file, token)
      return [['import', file]]
    },
    parts: { note: 1 },
  },
}
