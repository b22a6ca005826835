import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { connect } from './client.ts'
import { batch, DAY, NOTE, question, reading, write } from './operations.ts'

const WORRY = 'The biopsy result comes on Friday morning'
const REQUEST = 'Never bring up the oncologist in any headline'

/** The words are first copied into every kind of record, and only then marked private. */
async function journalWithCopies(markPrivate) {
  const j = await newJournal()
  await j.ok(['note', 'add', 'Lunch by the river.'])
  await j.ok(['note', 'add', WORRY])
  await j.ok(['feedback', 'add', REQUEST])
  const evidence = { provenance: 'model_inference', source: WORRY, confidence: 'low' }
  const ids = { feedback_ids: { $ref: 'results[0].pending' } }
  const check = { block: 'headline', max_words: 2 }
  const rule = { rule_id: 'terse', scope: 'headline:form', text: 'Be terse.', expressed_at: j.now, check }
  const receipt = { task: 'daily', target: NOTE, rule_version: 10, before: '', after: WORRY, status: 'changed' }
  const { code } = await batch(j, [
    { command: 'feedback ingest' },
    { command: 'decide', input: { ...ids, decision_text: 'Agreed.', value_source: 'user', rule_changes: [rule] } },
    reading(evidence),
    { command: 'g predict', input: { date: DAY, items: [{ code: 'B3', value: 3, ...evidence }] } },
    question({ kind: 'quote', text: WORRY }),
    write('narrative', `You had lunch.\n\nYou wrote: ${WORRY}.`),
    { command: 'usage add', input: { ...receipt, ...ids, verified_readback: true } },
    { command: 'outreach send', input: { scan: 'ok' } },
  ])
  expect(code).toBe(0)
  j.write(NOTE, markPrivate(j.read(NOTE)))
  return j
}

const READS = [
  ['note context', {}],
  ['note show', {}],
  ['note list', {}],
  ['rules why', { id: 'terse' }],
  ['rules history', { scope: 'headline:form' }],
  ['decision list', {}],
  ['note search', { pattern: '$$$ALL' }],
  ['note search', { pattern: '$$$ALL', ai: true }],
  ...['pad list', 'g list', 'question list', 'feedback list', 'usage list'].map((name) => [name, {}]),
].map(([command, input]) => ({ command, input }))

test.each([
  ['a tag', (text) => text.replace(`20:00 ${WORRY}`, '$& #private').replace(`\n${REQUEST}`, '$& #private'), true],
  ['front matter', (text) => `---\nprivate: true\n---\n${text}`, false],
])('what %s marks private reaches no agent, nor do its copies', async (_, markPrivate, showsTheRest) => {
  const j = await journalWithCopies(markPrivate)
  const mcp = await connect(j)
  const writes = [
    { command: 'feedback ingest' },
    write('narrative', 'Lunch.'),
    { command: 'note rewrite', input: { pattern: 'Lunch', with: 'Dinner' } },
    { command: 'audit weekly' },
  ]
  const answers = [
    await j.ok(['note', 'context']),
    await j.ok(['prompt', 'feedback']),
    await j.ok(['batch', '-', '--dry-run'], { stdin: [...READS, ...writes] }),
    await mcp.client.readResource({ uri: `etrace://notes/${DAY}` }),
    await mcp.call('note_rewrite', { pattern: 'Friday', with: 'Monday', dry_run: true }),
    await mcp.call('read', { command: 'review' }),
  ]
  for (const read of READS) answers.push(await mcp.call('read', read))
  const refusal = await mcp.call('note_write', write('headline', 'Far too many words').input)
  expect(refusal.json.error.code).toBe('rule_broken')
  answers.push(refusal.json)
  await mcp.close()
  expect(answers.filter((answer) => answer.isError)).toEqual([])
  expect(JSON.stringify(answers).match(/.{0,80}(biopsy|oncologist)/gi)).toBeNull()
  expect(JSON.stringify(answers[0]).includes('Lunch by the river')).toBe(showsTheRest)
  expect(answers[0].days[0].withheld).toBeGreaterThan(0)
  expect(JSON.stringify(await j.ok(['note', 'show']))).toContain(WORRY)
})
