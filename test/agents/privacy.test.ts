import { expect, test } from 'vitest'
import { composeMailText } from '../../src/features/loop/outreach.ts'
import { pageOf } from '../../src/features/notion/page.ts'
import { contextOn } from '../support/context.ts'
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
  expect(JSON.stringify(await j.ok(['note', 'show', '--show-private']))).toContain(WORRY)
})

test("private words are withheld from the next day's questions, its mail and Notion page, and a replay", async () => {
  const j = await newJournal()
  const next = '2026-03-16'
  await j.ok(['note', 'add', WORRY])
  await j.ok(['feedback', 'add', REQUEST])
  j.write(NOTE, j.read(NOTE).replace('| Noon |  |  |  |  |  |', '| Noon | 1 | 2 | 2 | queasy | hospital |'))
  j.now = `${next}T08:00:00Z`
  const asking = question({ kind: 'quote', text: WORRY })
  const decision = { feedback_ids: { $ref: 'results[0].pending' }, decision_text: `${REQUEST}: agreed.` }
  const operations = [
    { command: 'feedback ingest' },
    { command: 'decide', input: { ...decision, value_source: 'user' } },
    { command: 'note read-ratings', input: { date: DAY } },
    { command: 'question add', input: { ...asking.input, date: next } },
    { command: 'outreach send', input: { scan: 'ok' } },
    { command: 'note show', input: { date: DAY } },
  ]
  const send = () => j.ok(['batch', '-'], { stdin: { request_id: 'ask', operations } })
  await send()
  await j.ok(['pad', 'log', '2', '--word', 'ashamed', '--note', 'the pills #private'])
  const pages = () =>
    contextOn(j, { audience: 'outside' }).read((folder) =>
      [DAY, next].map((day) => pageOf(folder, day, folder.note(day))),
    )
  expect(pages()[0].charts.size).toBe(1)
  j.write(NOTE, j.read(NOTE).replace(new RegExp(`${WORRY}|${REQUEST}|hospital`, 'g'), '$& #private'))

  const mcp = await connect(j)
  const reads = ['note show', 'note list', 'decision list'].map((command) => ({ command }))
  const answers = [
    await send(),
    await j.ok(['note', 'context', '--days', '2']),
    await j.ok(['batch', '-', '--dry-run'], {
      stdin: [
        ...reads,
        { command: 'note search', input: { pattern: '$$$ALL', ai: true } },
        { command: 'note rewrite', input: { pattern: 'Friday', with: 'Monday', block: 'narrative' } },
        { command: 'outreach send', input: { scan: 'ok' } },
      ],
    }),
    await mcp.call('read', { command: 'review' }),
    await mcp.client.readResource({ uri: `etrace://notes/${DAY}` }),
    await mcp.client.readResource({ uri: `etrace://notes/${next}` }),
    contextOn(j).read((folder) => composeMailText(folder, { date: next, scan: 'ok' })),
    pages(),
  ]
  await mcp.close()
  expect(JSON.stringify(answers).match(/.{0,80}(biopsy|oncologist|queasy|hospital|ashamed|pills)/gi)).toBeNull()
  expect(answers[5].contents[0].text).toContain('1. [Q-20260316-1] Which was it?')
  expect(pages()[0].charts.size).toBe(0)
})
