import { readdirSync, rmSync, statSync, truncateSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sha256 } from '../../src/core/hash.ts'
import { parseNote } from '../../src/document/note.ts'
import { withoutPrivate } from '../../src/document/public-note.ts'
import { passagesOf } from '../../src/features/recall/passages.ts'
import { periodIn } from '../../src/features/recall/period.ts'
import { INDEX_FORMAT } from '../../src/features/recall/shard.ts'
import { updateShard } from '../../src/features/recall/update.ts'
import { newJournal } from '../support/journal.ts'

const LONG_AGO = new Date('2020-01-01')

async function journalOf(notes, options) {
  const j = await newJournal(options)
  for (const [day, text] of Object.entries(notes)) {
    j.write(`journal/${day}.md`, text)
    utimesSync(join(j.root, `journal/${day}.md`), LONG_AGO, LONG_AGO)
  }
  return j
}

const places = ({ passages }) => passages.map(({ date, line }) => `${date}:${line}`)
const recall = (j, ...words) => j.ok(['recall', ...words])

test('a plain question finds other forms of its words, the best passage first', async () => {
  const j = await journalOf({
    '2026-01-05': 'Bought bread.\n\nSlept badly again. A long bath helped more than the tea.\n',
    '2026-01-09': 'Slept well.\n',
    '2026-01-11': 'Fixed the gate.\n',
  })
  const found = await recall(j, 'what helps when I sleep badly?')
  expect(found.passages[0]).toMatchObject({ date: '2026-01-05', line: 3, text: expect.stringMatching(/^Slept badly/) })
  expect(found.days.map(({ date }) => date)).toEqual(['2026-01-05', '2026-01-09'])
  expect(found.matched).toEqual(['slept', 'badly', 'helped'])
  expect(places(await recall(j, 'sleep', '--from', '2026-01-06'))).toEqual(['2026-01-09:1'])
  expect(await recall(j, 'where is the lighthouse?')).toMatchObject({
    passages: [],
    days: [],
    unmatched: ['lighthouse'],
  })
})

test.each([
  ['什么时候失眠了？', '2026-01-02'],
  ['猫', '2026-01-03'],
  ['ラーメンを食べたのはいつ', '2026-01-04'],
  ['the lighthuose', '2026-01-05'],
  ['CAFE', '2026-01-06'],
])('%s is found on %s', async (question, date) => {
  const j = await journalOf({
    '2026-01-02': '昨晚又失眠，喝了热牛奶才睡着。\n',
    '2026-01-03': '带小猫去打针。\n',
    '2026-01-04': '駅前でラーメンを食べた。\n',
    '2026-01-05': 'Walked to the lighthouse.\n',
    '2026-01-06': '\ufeffThe café was shut.\r\n',
  })
  expect((await recall(j, question)).passages[0].date).toBe(date)
})

test('a time in the question counts, and "last" leans to the newest', async () => {
  const days = ['2024-03-10', '2024-10-02', '2025-04-20', '2025-12-01']
  const j = await journalOf(Object.fromEntries(days.map((day) => [day, 'Swam in the lake.\n'])))
  const first = async (question) => (await recall(j, question)).days[0].date
  expect(await first('swimming in March 2024')).toBe('2024-03-10')
  expect(await first('did I swim last spring?')).toBe('2025-04-20')
  expect(await first('when did I last swim?')).toBe('2025-12-01')
  expect(await first('what happened in October 2024?')).toBe('2024-10-02')
})

test('the last time is the newest passage with all the words, however long its day is', async () => {
  const j = await journalOf({
    '2026-03-01': 'Ran with Robin.\n',
    '2026-03-02':
      'Ran with Robin, talking all the way.\n\nThen invoices, soup, the radio and forty pages of a novel.\n',
    '2026-03-03': 'Ran alone.\n',
  })
  const { passages, days } = await recall(j, 'when did I last run with Robin?')
  for (const found of [passages, days])
    expect(found.slice(0, 3).map(({ date }) => date.at(-1))).toEqual(['2', '1', '3'])
})

test('the last time needs no light verb, and lies in the period that is asked about', async () => {
  const j = await journalOf({
    '2025-02-01': 'Anxious, anxious, and so on.\n',
    '2025-11-05': 'Felt anxious about the rent, the car, the roof and the winter.\n',
    '2026-01-10': 'Anxious all night, anxious.\n',
    '2026-03-01': 'A long day at the shop, and anxious again by the evening.\n',
  })
  const first = async (...question) => (await recall(j, ...question)).days[0].date
  expect(await first('when did I last feel anxious?')).toBe('2026-03-01')
  expect(await first('when did I last feel anxious this year?')).toBe('2026-03-01')
  expect(await first('when was I last anxious in 2025?')).toBe('2025-11-05')
  expect(await first('when was I last anxious at the shop?', '--to', '2025-12-31')).toBe('2025-11-05')
  expect(await first('when did I last feel?')).toBe('2025-11-05')
})

test('a year that the journal does not reach is looked for as a word', async () => {
  const j = await journalOf({ '2026-03-01': 'Grandfather served in 1944.\n', '2025-03-01': 'Plans for 2026.\n' })
  expect((await recall(j, 'what about 1944?')).passages).toMatchObject([{ date: '2026-03-01' }])
  expect(await recall(j, '1984')).toMatchObject({ passages: [], unmatched: ['1984'] })
  expect((await recall(j, '2026')).days[0].date).toBe('2026-03-01')
})

test('a line that comes back every week does not crowd out what was said once', async () => {
  const routine = Array.from({ length: 20 }, (_, at) => [`2026-01-${at + 10}`, `- 07:${at + 10} Slept in.\n`])
  const j = await journalOf({
    ...Object.fromEntries(routine),
    '2026-02-01': 'Could not sleep until I opened the window.\n',
  })
  const { passages } = await recall(j, 'sleep', '--limit', '3')
  expect(passages.map(({ text }) => /window/.test(text))).toEqual([false, true, false])
})

test.each([
  ['in January', 'UTC', '2026-01-01', '2026-01-31'],
  ['last week', 'UTC', '2026-03-02', '2026-03-08'],
  ['two months ago', 'UTC', '2026-01-01', '2026-01-31'],
  ['on 3rd of May 2025', 'UTC', '2025-05-03', '2025-05-03'],
  ['last summer', 'UTC', '2025-06-01', '2025-08-31'],
  ['last summer', 'Australia/Sydney', '2025-12-01', '2026-02-28'],
  ['去年三月', 'UTC', '2025-03-01', '2025-03-31'],
])('"%s" in %s is %s to %s', (words, zone, from, to) => {
  expect(periodIn(words, '2026-03-15', zone).period).toMatchObject({ from, to })
})

test('"may" and "march" alone are no months', () => {
  expect(periodIn('why may we march', '2026-03-15', 'UTC').period).toBeUndefined()
})

test('a wrapped paragraph is one passage, and a very long one is cut around its match', async () => {
  const wrapped = 'We took the slow train along the coast and then walked all the way\nup to the old observatory.\n'
  const j = await journalOf({ '2026-01-05': `${wrapped}\n${'Rain all day. '.repeat(300)}Then a kingfisher.\n` })
  expect((await recall(j, 'observatory')).passages[0]).toMatchObject({
    line: 1,
    text: wrapped.replace('\n', ' ').trim(),
  })
  expect((await recall(j, 'kingfisher')).passages[0].text).toBe('…Rain all day. Then a kingfisher.')
})

test("the AI's text is never found, a remark with a rating is, and private words only by their owner", async () => {
  const j = await journalOf({ '2026-03-15': 'Bread.\n\nThe biopsy is on Friday. #private\n' })
  await j.ok(['note', 'write', 'today', 'narrative', '-'], { stdin: 'You baked a baguette.' })
  await j.ok(['pad', 'log', '4', '--note', 'after the sauna'])
  expect((await recall(j, 'baguette')).passages).toEqual([])
  expect((await recall(j, 'sauna')).passages[0]).toMatchObject({ date: '2026-03-15', line: null })
  expect(await j.ok(['recall', 'biopsy'], { terminal: 80 })).toContain('The biopsy is on Friday.')
  const { results } = await j.ok(['batch', '-'], { stdin: [{ command: 'recall', input: { question: 'biopsy' } }] })
  expect(results[0]).toMatchObject({ passages: [], days: [], unmatched: ['biopsy'] })
})

test.each([
  [['Mia is my sister'], 'dinner with my sister'],
  [['My sister is Mia'], 'sister'],
  [['Mia', '--alias', 'little sis', '--alias', 'Mimi'], 'how is my little sis?'],
  [['Mia works nights', '--alias', 'Mimi'], 'Mimi'],
])('remembering %j lets "%s" find her', async (memory, question) => {
  const j = await journalOf({ '2026-01-05': 'Mia rang.\n', '2026-01-06': 'A little rain.\n' })
  expect(places(await recall(j, question))).not.toContain('2026-01-05:1')
  await j.ok(['remember', ...memory])
  expect(places(await recall(j, question))).toContain('2026-01-05:1')
})

test('the index follows edits and deletions, rewrites only their year, and equals a fresh one', async () => {
  const j = await journalOf({
    '2025-01-05': 'Plums.\n',
    '2026-01-05': 'Plums.\n',
    '2026-01-06': 'Pears.\n',
    '2026-01-07': 'Figs and plums.\n',
  })
  await new Promise((resolve) => setTimeout(resolve, 2100))
  await recall(j, 'plums')
  const cache = join(j.root, '.etrace/cache')
  const shard = join(
    cache,
    readdirSync(cache).find((name) => /recall.*2025/.test(name)),
  )
  const written = statSync(shard).ino
  rmSync(join(j.root, 'journal/2026-01-05.md'))
  j.write('journal/2026-01-06.md', 'Pears.\n\nMore plums.\n')
  const updated = await recall(j, 'plums')
  expect(updated.days.map(({ date }) => date).sort()).toEqual(['2025-01-05', '2026-01-06', '2026-01-07'])
  expect(statSync(shard).ino).toBe(written)
  rmSync(cache, { recursive: true })
  expect((await recall(j, 'plums')).passages).toEqual(updated.passages)
})

/** A year as the index is told of it, from each day's stamp. */
function yearWith(stamps, asked = []) {
  const daysOf = (month) => Object.entries(stamps).filter(([day]) => day.startsWith(month))
  const months = [...new Set(Object.keys(stamps).map((day) => day.slice(0, 7)))].sort().reverse()
  return {
    months: () => months.map((month) => [month, daysOf(month).join()]),
    stamped: (month) => asked.push(month) && daysOf(month).sort(),
  }
}

test('only changed months are looked into, and only changed days are read again', () => {
  const [read, asked] = [[], []]
  const passages = (day) => read.push(day) && [{ body: `Note of ${day}`, labels: '' }]
  const same = { '2026-01-09': '1', '2026-02-03': '1' }
  const old = updateShard(undefined, yearWith({ ...same, '2026-02-01': '1', '2026-02-02': '1' }), passages)
  read.length = 0
  updateShard(old, yearWith({ ...same, '2026-02-02': '2', '2026-02-04': '1' }, asked), passages)
  expect({ read, asked }).toEqual({ read: ['2026-02-02', '2026-02-04'], asked: ['2026-02'] })
})

test('after any edits, an updated index is the one that a first reading makes', () => {
  const word = fc.constantFrom('plum', 'plums', 'pear', 'ran?', '李子', 'tea '.repeat(200))
  const words = fc.array(word, { maxLength: 4 }).map((all) => all.join(' '))
  const day = fc.constantFrom('2026-01-01', '2026-01-02', '2026-02-01', '2026-02-02', '2026-03-01')
  const notes = fc.dictionary(day, fc.array(fc.record({ body: words, labels: words }), { maxLength: 3 }))
  const index = (old, days) => {
    const stamps = Object.keys(days)
      .sort()
      .map((date) => [date, sha256(JSON.stringify(days[date]))])
    return updateShard(old, yearWith(Object.fromEntries(stamps)), (date) => days[date])
  }
  fc.assert(
    fc.property(notes, notes, notes, (same, before, after) => {
      const updated = index(index(undefined, { ...same, ...before }), { ...same, ...after })
      expect(updated.equals(index(undefined, { ...same, ...after }))).toBe(true)
    }),
    { seed: 17 },
  )
})

test('a change in what is indexed comes with a new format number', () => {
  const text = `---\nmood: ok\n---\n# Work\nSlept badly; 昨晚失眠 😀\n\n- Mia: ran?\n- Secret #private\n\n## Private\nMore\n`
  const shard = updateShard(undefined, yearWith({ '2026-01-01': '1' }), () =>
    passagesOf(withoutPrivate(parseNote(Buffer.from(text))).note),
  )
  expect({ [INDEX_FORMAT]: sha256(shard).slice(0, 12) }).toMatchInlineSnapshot(`
    {
      "3": "7f6ba7eed49b",
    }
  `)
})

test('a word is found whatever its letters take in bytes, and a damaged index is made again', async () => {
  const words = ['plums', 'сливы', '李子', '🍑', '𐌰𐌱𐌲𐌳𐌴']
  const j = await journalOf(Object.fromEntries(words.map((word, at) => [`2025-01-0${at + 1}`, `Bought ${word}\n`])))
  const found = async () => {
    const dates = []
    for (const word of words) dates.push((await recall(j, word)).days.map(({ date }) => date))
    return dates
  }
  const expected = words.map((_, at) => [`2025-01-0${at + 1}`])
  expect(await found()).toEqual(expected)
  const cache = join(j.root, '.etrace/cache')
  const shard = join(
    cache,
    readdirSync(cache).find((name) => /recall.*2025/.test(name)),
  )
  truncateSync(shard, statSync(shard).size - 20)
  expect(await found()).toEqual(expected)
})

test('of Chinese and Japanese, only what no note has is unmatched', async () => {
  const j = await journalOf({ '2026-03-01': '下午和妹妹去散步。\n\nラーメンを食べた。\n' })
  const unmatched = async (question) => (await j.ok(['recall', question])).unmatched
  expect(await unmatched('我和谁散步了')).toEqual([])
  expect(await unmatched('我和妹妹去滑雪了吗')).toEqual(['滑雪'])
  expect(await unmatched('ピザを食べましたか')).toEqual(['ピザ'])
})
