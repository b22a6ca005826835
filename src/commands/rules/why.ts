import * as z from 'zod'
import { Text } from '../../core/fields.ts'
import { isRelayedId } from '../../features/loop/relayed.ts'
import { storyOf } from '../../features/loop/story.ts'
import type { Ui, View } from '../../terminal/ui.ts'
import { whoseCall } from '../../views/decision.ts'
import { markedProof, proofBars } from '../../views/receipt.ts'
import { ruleLines } from '../../views/rule.ts'
import { query } from '../declaration.ts'

/** So that the story fits a screen. The JSON has every use. */
const SHOWN_USES = 8

function useLines({ uses, applied, decision, shown }: ReturnType<typeof storyOf> & { shown: number }, ui: Ui): View {
  if (uses.length === 0)
    return [ui.section('Not used yet'), decision?.pending && ui.remark(`Pending: ${decision.pending.reason}`)]
  const times = applied.check + applied.quote + applied.claimed
  const rows = uses
    .slice(-shown)
    .map(({ date, status, proof, reason, quote, after }) => [
      date,
      markedProof(proof, ui),
      status === 'blocked' ? ui.bad(status) : status,
      reason ?? quote ?? (typeof after === 'string' ? after : JSON.stringify(after ?? null)),
    ])
  return [
    ui.section(`Applied ${times === 1 ? 'once' : `${times} times`}`),
    times > 0 && [proofBars(applied, ui), ''],
    ui.table(['Day', 'Proof', 'Status', { title: 'Text', optional: true }], rows),
    uses.length > shown && ui.remark(`and ${uses.length - shown} earlier; see --all`),
  ]
}

export default query({
  summary: "Tell a rule's story: what you said, what was decided, and each use",
  access: 'agent',
  input: z.strictObject({
    id: Text.describe('The rule, as rules list shows it'),
    all: z.boolean().optional().describe('Show every use in the terminal, not only the latest'),
  }),
  positionals: ['id'],
  examples: ['rules why short-headline'],
  run(folder, { id, all }) {
    const story = storyOf(folder, id)
    return { ...story, shown: all ? story.uses.length : Math.min(SHOWN_USES, story.uses.length) }
  },
  view(story, ui) {
    const { rule, question, feedback, decision, replaced, replaced_by } = story
    const heading = (title: string, ...facts: (string | false)[]) => [
      '',
      ui.hang('', ui.bold(title) + ui.dim(facts.map((fact) => (fact ? ` · ${fact}` : '')).join(''))),
    ]
    const isRelayed = isRelayedId(feedback?.id)
    const since =
      feedback?.state === 'withdrawn' ? 'since withdrawn' : feedback?.state === 'superseded' && 'since reworded'
    return [
      ui.header('Rule', rule.scope),
      ruleLines(rule, ui),
      !rule.source_feedback_id && ['', ui.remark('It came with the preset, not from your feedback.')],
      question && [heading('You were asked', question.date), ui.quote(question.uncertainty, 'ai')],
      feedback && [
        heading(isRelayed ? 'Relayed by the agent' : 'You said', feedback.refers_to_date, since),
        ui.quote(feedback.text, isRelayed ? 'ai' : 'person'),
      ],
      decision && [heading('Decided', decision.id, whoseCall(decision)), ui.quote(decision.decision, 'ai')],
      replaced.length > 0 && [
        heading('It replaced'),
        replaced.map(({ id, text }) => ui.bullet(`${id}: ${ui.dim(text)}`)),
      ],
      replaced_by && [heading('Replaced by'), ui.bullet(`${replaced_by.id}: ${replaced_by.text}`)],
      rule.status === 'retired' && [heading('Retired'), ui.text(rule.superseded_reason ?? '')],
      rule.source_feedback_id && useLines(story, ui),
    ]
  },
})
