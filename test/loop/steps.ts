/** The steps of the loop, as the person and the agent take them. */
import { newJournal } from '../support/journal.ts'

export const DAY = '2026-03-15'
export const NOTE = `journal/${DAY}.md`

export const QUESTION = {
  source: 'note',
  date: DAY,
  evidence: { kind: 'quote', text: 'The afternoon crawled.' },
  candidates: ['tired', 'bored'],
  uncertainty: 'What slowed the afternoon?',
  dimensions: ['P'],
  dedupe_key: 'slow',
}

export async function loopJournal(options) {
  const j = await newJournal(options)
  let rules = 0
  const steps = {
    /** Saves a note whose feedback block is this text, as an editor would. */
    type: (feedback, day = DAY, journal = 'The afternoon crawled.') =>
      j.write(
        `journal/${day}.md`,
        `<!-- trace:user:feedback -->\n## Feedback\n\n${feedback}\n\n<!-- trace:user:journal -->\n${journal}\n`,
      ),
    ingest: () => j.ok(['feedback', 'ingest']),
    ask: async (fields) => (await j.ok(['question', 'add', '-'], { stdin: { ...QUESTION, ...fields } })).question,
    say: async (text) => (await j.ok(['feedback', 'add', text])).feedback[0].id,
    change: (fields) => ({
      rule_id: `rule-${++rules}`,
      scope: 'narrative:length',
      text: 'Be brief.',
      expressed_at: j.now,
      ...fields,
    }),
    tryDecide: (feedback, changes) =>
      j.run(['decide', '-'], {
        stdin: {
          feedback_ids: [feedback],
          decision_text: 'Will do.',
          value_source: 'user',
          rule_changes: changes.map(steps.change),
        },
      }),
    async decide(feedback, changes = [{}]) {
      const { json, stderr } = await steps.tryDecide(feedback, changes)
      if (!json.decision) throw new Error(stderr)
      return json.decision
    },
    /** Feedback, and the decision that makes it a rule. */
    teach: async (text, change) => steps.decide(await steps.say(text), [change ?? {}]),
    compose: (text, flags = [], block = 'narrative') =>
      j.run(['note', 'write', DAY, block, '-', ...flags], { stdin: text }),
    claim: (decision, fields) =>
      j.run(['usage', 'add', '-'], {
        stdin: {
          task: 'daily',
          target: NOTE,
          rule_version: decision.rules_version,
          decision_ids: [decision.id],
          before: 'long',
          after: 'short',
          status: 'changed',
          verified_readback: true,
          ...fields,
        },
      }),
    async audit(...flags) {
      const result = await j.ok(['audit', 'weekly', ...flags])
      const file = `audits/${result.week}`
      return { ...result, stored: JSON.parse(j.read(`${file}.json`)), markdown: j.read(`${file}.md`) }
    },
    /** Rewrites a log, as a merge or a careless hand would. */
    rewrite: (log, change) =>
      j.write(
        `data/${log}.jsonl`,
        change(j.records(log))
          .map((record) => `${JSON.stringify(record)}\n`)
          .join(''),
      ),
  }
  return Object.assign(j, steps)
}
