import { expect, test } from 'vitest'
import { loopJournal, NOTE, QUESTION } from './steps.ts'

const ID = 'Q-20260315-1'
const open = async (j) => (await j.ok(['question', 'list'])).questions.map(({ id }) => id)
const send = (j, ...flags) => j.ok(['outreach', 'send', '--scan', 'ok', ...flags])

async function asked(options) {
  const j = await loopJournal(options)
  j.type('')
  await j.ask()
  return j
}

test("a quote is looked up in the person's words, not in the agent's", async () => {
  const j = await loopJournal()
  j.type('', '2026-03-10', 'The  afternoon\ncrawled.')
  expect((await j.ask()).evidence).toMatchObject({ verified: true, found_in: '2026-03-10' })
  await j.compose('I hate Mondays.')
  const stdin = { ...QUESTION, dedupe_key: 'b', evidence: { kind: 'quote', text: 'I hate Mondays.' } }
  const { question, warnings } = await j.ok(['question', 'add', '-'], { stdin })
  expect([question.evidence.verified, warnings]).toEqual([false, [expect.stringContaining('unverified')]])
})

test('a dedupe key is free again only after a skip', async () => {
  const j = await asked()
  await expect(j.ask()).rejects.toThrow(`${ID} has the same key`)
  expect((await j.ok(['question', 'skip', ID, '--reason', 'moot'])).question.skip_reason).toBe('moot')
  expect((await j.run(['question', 'answer', ID, 'late'])).json.error.code).toBe('conflict')
  await j.ask()
  await j.ok(['question', 'answer', 'Q-20260315-2', 'neither'])
  await expect(j.ask()).rejects.toThrow('is answered')
})

test.each([
  [['[q-20260315-1]', 'just', 'hungry'], {}, 'just hungry'],
  [[ID, '--pick', '1'], {}, 'tired'],
  [[ID], { typed: ['2'], terminal: 80 }, 'bored'],
  [[], { typed: ['a bit of both'], terminal: 80 }, 'a bit of both'],
  [[ID], { stdin: 'piped\r\n' }, 'piped'],
  [[ID, '-'], { stdin: 'piped' }, 'piped'],
  [[ID, '2'], {}, 'bored'],
  [[ID, '2', 'hours'], {}, '2 hours'],
])('question answer %j %j', async (words, options, answer) => {
  const j = await asked()
  await j.ok(['question', 'answer', ...words], options)
  expect(j.read(NOTE)).toContain(`\n[${ID}] ${answer}\n`)
  expect(j.records('feedback')).toMatchObject([{ text: `[${ID}] ${answer}`, question_id: ID }])
  expect(await open(j)).toEqual([])
  expect((await j.ingest()).added).toEqual([])
})

test('the words after a skipped id are the reason', async () => {
  const j = await asked()
  expect((await j.ok(['question', 'skip', ID, 'no', 'matter'])).question.skip_reason).toBe('no matter')
})

test.each([
  ['[Q-20260351-1] tired', 'there is no question Q-20260351-1'],
  [`Shorter, please.\n[${ID}] tired`, `${ID} stays open`],
])('%j answers nothing, and a warning says so once', async (typed, warning) => {
  const j = await asked()
  j.type(typed)
  expect(await j.ingest()).toMatchObject({ answered: [], warnings: [expect.stringContaining(warning)] })
  expect((await j.ingest()).warnings ?? []).toEqual([])
})

test('an empty answer writes nothing', async () => {
  const j = await asked()
  const before = j.snapshot()
  expect((await j.run(['question', 'answer', ID], { typed: [' '], terminal: 80 })).code).toBe(2)
  expect(j.snapshot()).toEqual(before)
})

test('a question is followed up once, and the note shows it', async () => {
  const j = await asked()
  await j.ok(['question', 'follow-up', ID, 'One word will do.'])
  expect((await j.run(['question', 'follow-up', ID, 'Again?'])).code).toBe(2)
  await send(j)
  expect(j.read(NOTE)).toContain('One word will do.')
})

test('an answer whose question was left open closes it at the next ingest', async () => {
  const j = await asked()
  j.now = '2026-03-15T21:00:00Z'
  await j.ok(['question', 'answer', ID, 'tired'])
  j.rewrite('questions', (records) => records.slice(0, 1))
  expect((await j.ingest()).answered).toEqual([ID])
})

test('an answer beats a skip from another machine, in any file order', async () => {
  const j = await asked()
  await j.ok(['question', 'answer', ID, 'tired'])
  const skip = { id: `${ID}:skipped`, type: 'skipped', question_id: ID, reason: null, at: j.now }
  j.rewrite('questions', (records) => [skip, ...records.reverse()])
  expect((await j.ok(['question', 'list', '--all'])).questions).toMatchObject([{ status: 'answered' }])
  expect((await send(j)).note.question_ids).toEqual([])
})

test('a failed scan shows the open questions, and a summary needs no decision', async () => {
  const j = await asked()
  await j.ok(['outreach', 'send', '--scan', 'failed', '--summary', 'Mail was down.'])
  for (const text of [`[${ID}]`, 'could not read', 'Mail was down.']) expect(j.read(NOTE)).toContain(text)
  expect(j.records('notifications')).toMatchObject([{ question_ids: [ID], daily_status: 'scan failed, cannot judge' }])
})

test("a day's second report keeps its first, and the next day repeats neither", async () => {
  const j = await asked()
  const [first, second] = [await j.teach('Shorter.'), await j.teach('No emoji.', { scope: 'headline:style' })]
  await send(j, '--decision', first.id, '--summary', 'First report.')
  await j.ok(['question', 'skip', ID])
  await send(j, '--decision', second.id, '--summary', 'Second report.')
  for (const text of ['First report.', 'Second report.', first.id, second.id, '> No emoji.', `Skipped: What slowed`])
    expect(j.read(NOTE)).toContain(text)
  expect(j.records('notifications')[1]).toMatchObject({ question_ids: [], decision_ids: [second.id] })
  expect((await send(j, '--date', 'tomorrow')).note.decision_ids).toEqual([])
  expect((await j.run(['outreach', 'send', '--scan', 'ok', '--decision', 'D-20260315-9'])).code).toBe(2)
})

test('feedback that holds a marker is quoted as inert text', async () => {
  const j = await asked()
  await j.teach('Why does it say <!-- trace:ai:xp --> here?')
  await send(j)
  expect(j.read(NOTE)).toContain('> Why does it say &lt;!-- trace:ai:xp --> here?')
  expect((await j.ingest()).scan_ok).toBe(true)
})

test('words marked private, even afterwards, are withheld from outreach and from a refusal', async () => {
  const j = await asked()
  await j.teach('Leave out the clinic visits.', { check: { block: 'narrative', max_words: 1 } })
  j.write(NOTE, j.read(NOTE).replace('visits.', 'visits. #private').replace('crawled.', 'crawled. #private'))
  await send(j)
  expect(j.read(NOTE).match(/clinic|crawled/g)).toHaveLength(2)
  expect(j.read(NOTE).match(/\[withheld\]/g)).toHaveLength(2)
  expect((await j.compose('two words')).stderr).toContain('"[withheld]"')
})

test('a Chinese journal is told and audited in Chinese', async () => {
  const j = await loopJournal({ language: 'zh' })
  j.type('', undefined, '下午很慢。')
  await j.ask({ evidence: { kind: 'quote', text: '下午很慢' }, candidates: ['累', '烦'], uncertainty: '为什么？' })
  await send(j)
  const block = j.read(NOTE).split('<!-- trace:ai:questions -->')[1].split('<!-- trace:')[0]
  expect(block.replace(/`.*?`/g, '')).not.toMatch(/[a-z]{3}/)
  const { markdown } = await j.audit()
  expect(markdown).toContain(`问题 ${ID} 还在等回答`)
  expect(markdown).not.toMatch(/[a-z]{3}/)
})
