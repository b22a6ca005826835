import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'

const NOTE = 'journal/2026-03-10.md'
const WORDS = 'Lunch with *Mia*, my sister.\n\nI must call the dentist\nbefore Sunday.\n'
const sister = {
  kind: 'person',
  text: 'Mia is their sister',
  evidence: { date: '2026-03-10', quote: 'Mia, my sister' },
}
const dentist = {
  ...{ kind: 'goal', text: 'Ring the dental surgery', due: '2026-03-15' },
  evidence: { date: '2026-03-10', quote: 'call the dentist before Sunday' },
}

async function start() {
  const j = await newJournal()
  j.write(NOTE, WORDS)
  const asAgent = (command, input = {}) => j.run(['batch', '-'], { stdin: [{ command, input }] })
  const add = async (memory) => (await j.ok(['memory', 'add', '-'], { stdin: memory })).memory
  const listed = async (input) => (await asAgent('memory list', input)).json.results[0].memories
  return { j, asAgent, add, listed }
}

test("an agent's memory needs the person's words of that day; the person's needs none", async () => {
  const { j, add, listed } = await start()
  await j.ok(['note', 'write', '2026-03-10', 'narrative', '-'], { stdin: 'You love your brother.' })
  j.write('journal/2026-03-11.md', 'I owe Sam money #private\n')
  for (const evidence of [
    undefined,
    { date: '2026-03-10', quote: 'Mia, my mother' },
    { date: '2026-03-09', quote: 'Mia, my sister' },
    { date: '2026-03-10', quote: 'love your brother' },
    { date: '2026-03-10', quote: 'my' },
    { date: '2026-03-11', quote: 'I owe Sam money' },
    { date: '2026-03-11', quote: '[withheld]' },
  ])
    expect((await j.run(['memory', 'add', '-'], { stdin: { ...sister, evidence } })).code, evidence?.quote).toBe(2)
  await add(sister)
  await add(sister)
  await j.ok(['remember', 'Tea after six keeps me up'])
  expect(await listed()).toMatchObject([
    { id: 'M-20260315-1', by: 'agent', ...sister },
    { id: 'M-20260315-2', by: 'person', kind: 'fact', text: 'Tea after six keeps me up' },
  ])
  expect((await j.ok(['validate'])).problems).toEqual([])
})

test('what was forgotten does not come back from the same words, or a part of them', async () => {
  const { j, add, asAgent, listed } = await start()
  await j.ok(['memory', 'forget', (await add(sister)).id])
  expect(await listed({ all: true })).toEqual([])
  for (const quote of ['Mia, my sister', 'MY SISTER', 'Lunch with Mia, my sister.']) {
    const { json } = await asAgent('memory add', {
      ...sister,
      text: 'Other words',
      evidence: { date: '2026-03-10', quote },
    })
    expect(json.error.problems.join()).toContain('was forgotten')
  }
  await add(dentist)
  expect((await j.ok(['remember', 'Mia is my sister'])).added).toBe(true)
})

test("a newer memory replaces an older one, both stay on record, and the person's is theirs to remove", async () => {
  const { j, add, asAgent, listed } = await start()
  const older = await add(sister)
  const newer = await add({ ...sister, text: 'Mia is their half-sister', replaces: older.id })
  expect((await listed()).map(({ id }) => id)).toEqual([newer.id])
  expect((await listed({ all: true }))[0]).toMatchObject({ status: 'replaced', replaced_by: newer.id })
  const { memory: own } = await j.ok(['remember', 'Mia is my twin', '--replaces', newer.id])
  expect((await asAgent('memory add', { ...dentist, replaces: own.id })).code).toBe(2)
  expect((await asAgent('memory forget', { id: own.id })).code).toBe(2)
  expect((await asAgent('remember', { text: 'I hate Mia' })).code).toBe(2)
})

test('a goal comes back when it is due, until it is closed', async () => {
  const { j, add } = await start()
  const { id } = await add(dentist)
  const person = await add(sister)
  const today = (now) => j.ok(['today'], { terminal: 80, now })
  expect(await today('2026-03-10T20:00:00Z')).not.toContain('dental')
  expect(await today('2026-03-20T20:00:00Z')).toContain('Ring the dental surgery · 5 days ago')
  expect((await j.run(['memory', 'close', person.id, '--outcome', 'done'])).code).toBe(2)
  await j.ok(['memory', 'close', id, '--outcome', 'done'])
  expect((await j.ok(['today'])).goals_due).toEqual([])
  expect(await add(dentist)).toMatchObject({ id, status: 'done' })
})

test('the context has open goals and what the words touch, within 2 KB', async () => {
  const { j, add } = await start()
  await add(sister)
  await add(dentist)
  const texts = async () => (await j.ok(['note', 'context'])).memories.map(({ text }) => text)
  expect(await texts()).toEqual([dentist.text])
  await j.ok(['note', 'add', 'Mia rang'])
  for (let count = 0; count < 30; count++) await j.ok(['remember', `学会第${count}首曲子`, '--kind', 'goal'])
  expect((await texts()).slice(0, 3)).toEqual([dentist.text, '学会第29首曲子', sister.text])
  const { memories, more_memories } = await j.ok(['note', 'context'])
  expect(Buffer.byteLength(JSON.stringify({ memories }, null, 2))).toBeLessThanOrEqual(2000)
  expect(more_memories).toBe('etrace memory list')
})

test('a new memory is in the next report, and in no later one', async () => {
  const { j, add } = await start()
  await add(dentist)
  await j.ok(['outreach', 'send', '--scan', 'ok'])
  expect(j.read('journal/2026-03-15.md')).toContain('[M-20260315-1] Ring the dental surgery')
  await j.ok(['outreach', 'send', '--scan', 'ok'], { now: '2026-03-16T09:00:00Z' })
  expect(j.exists('journal/2026-03-16.md')).toBe(false)
})

test.each([
  ['private', (j) => j.write(NOTE, WORDS.replace('Sunday.', 'Sunday. #private'))],
  ['private', (j) => j.write(NOTE, `---\nprivate: true\n---\n${WORDS}`)],
  ['deleted', (j) => j.write(NOTE, 'Lunch.\n')],
  ['deleted', (j) => rmSync(join(j.root, NOTE))],
])('a memory whose quote is %s reaches no agent, and the person is told why', async (why, change) => {
  const { j, add, asAgent } = await start()
  await add(dentist)
  await j.ok(['outreach', 'send', '--scan', 'ok'])
  change(j)
  for (const [command, input] of [
    ['memory list', { all: true }],
    ['note context'],
    ['note show'],
    ['note search', { query: 'ring', ai: true }],
  ]) {
    const { code, stdout } = await asAgent(command, input)
    expect([code, stdout.match(/dental|dentist/)], command).toEqual([0, null])
  }
  expect(await j.ok(['memory', 'list'], { terminal: 100 })).toMatch(
    new RegExp(`dental[^]*withheld from agents: .*${why}`),
  )
})

test.each([
  ['friday', '2026-03-20'],
  ['Sunday', '2026-03-15'],
  ['next sunday', '2026-03-22'],
  ['march 2', '2027-03-02'],
  ['by April 1st', '2026-04-01'],
  ['in 3 days', '2026-03-18'],
  ['in two months', '2026-05-15'],
  ['next week', '2026-03-22'],
  ['last friday', '2026-03-13'],
  ['2026-01-05', '2026-01-05'],
])('a goal due %s is due on %s', async (typed, due) => {
  const { j } = await start()
  expect((await j.ok(['remember', 'Call Mia', '--due', typed])).memory.due).toBe(due)
})

test('note forget erases a short quote too, unless the person has those words elsewhere', async () => {
  const { j, add } = await start()
  j.write('journal/2026-03-11.md', 'Lunch alone.\n')
  await add(sister)
  await add({ kind: 'fact', text: 'They eat at noon', evidence: { date: '2026-03-10', quote: 'Lunch' } })
  await j.ok(['note', 'forget', 'Lunch with Mia, my sister', '--yes'])
  expect(j.records('memories').map(({ evidence }) => evidence.quote)).toEqual(['[forgotten]', 'Lunch'])
})

test('the list says when it was the agent that closed a goal', async () => {
  const { j, asAgent } = await start()
  for (const goal of ['Pay the rent', 'Call Mia']) await j.ok(['remember', goal, '--due', 'tomorrow'])
  await asAgent('memory close', { id: 'M-20260315-1', outcome: 'dropped' })
  await j.ok(['memory', 'close', 'M-20260315-2', 'dropped'], { terminal: 100 })
  const list = await j.ok(['memory', 'list', '--all'], { terminal: 100 })
  expect(list.match(/dropped.*/g)).toEqual([
    expect.stringContaining('closed by the agent'),
    expect.not.stringContaining('agent'),
  ])
})

test("an import keeps both journals' memories of one day, and ends none but its own", async () => {
  const [theirs, ours] = [await newJournal(), await newJournal()]
  for (const text of ['An old thing', 'Tea is best']) await theirs.ok(['remember', text])
  await theirs.ok(['memory', 'forget', 'M-20260315-1'])
  for (const text of ['Mia is my sister', 'A slip']) await ours.ok(['remember', text])
  await ours.ok(['memory', 'forget', 'M-20260315-2'])
  const backup = join(theirs.root, 'backup.json')
  await theirs.ok(['export', '--out', backup])
  for (const _ of [1, 2]) {
    await ours.ok(['import', backup])
    const { memories } = await ours.ok(['memory', 'list', '--all'])
    expect(memories.map(({ text }) => text).sort()).toEqual(['Mia is my sister', 'Tea is best'])
    expect(ours.records('memories')).toHaveLength(6)
  }
  expect((await ours.ok(['validate'])).problems).toEqual([])
  await theirs.ok(['memory', 'forget', 'M-20260315-2'])
  await ours.ok(['export', '--out', join(ours.root, 'back.json')])
  await theirs.ok(['import', join(ours.root, 'back.json')])
  expect((await theirs.ok(['memory', 'list', '--all'])).memories).toMatchObject([{ text: 'Mia is my sister' }])
})

test('a tag that was added since an earlier backup arrives, whatever was logged here meanwhile', async () => {
  const [theirs, ours] = [await newJournal(), await newJournal()]
  async function carryOver(name) {
    await theirs.ok(['export', '--out', join(theirs.root, name)])
    await ours.ok(['import', join(theirs.root, name)])
  }
  await theirs.ok(['pad', 'log', '2', '--at', '09:00', '--note', 'scared of the biopsy'])
  await carryOver('old.json')
  await theirs.ok(['amend', '--private'])
  await ours.ok(['pad', 'log', '4', '--at', '11:00'])
  await carryOver('new.json')
  expect((await ours.ok(['recall', 'biopsy'])).passages).toEqual([])
  expect((await ours.ok(['pad', 'list'])).readings).toMatchObject([{ P: 2 }, { P: 4 }])
  expect((await ours.ok(['validate'])).problems).toEqual([])
})

test('goals that are long overdue, and one long memory, leave room in the context for the rest', async () => {
  const { j } = await start()
  for (let n = 0; n < 15; n++)
    await j.ok(['remember', `Old errand ${n} ${'x'.repeat(n === 1 ? 380 : 60)}`, '--due', '2026-01-05'])
  await j.ok(['remember', 'Pay the rent', '--due', 'today'])
  await j.ok(['remember', 'Mia is my sister'])
  await j.ok(['note', 'add', 'Tea with Mia'])
  const { memories, more_memories } = await j.ok(['note', 'context'])
  expect(memories.map(({ text }) => text)).toEqual(expect.arrayContaining(['Pay the rent', 'Mia is my sister']))
  expect(more_memories).toBe('etrace memory list')
})

test("what refers to a record that an import skipped does not take back this journal's reading", async () => {
  const [theirs, ours] = [await newJournal(), await newJournal()]
  await theirs.ok(['pad', 'log', '1', '--at', '09:00'])
  await theirs.ok(['pad', 'remove', theirs.records('pad')[0].id])
  await ours.ok(['pad', 'log', '4', '--at', '09:00'])
  const backup = join(theirs.root, 'backup.json')
  await theirs.ok(['export', '--out', backup])
  expect(JSON.stringify((await ours.run(['import', backup])).json)).toContain('it refers to PAD-20260315-1')
  expect((await ours.ok(['pad', 'list'])).readings).toMatchObject([{ P: 4 }])
})
