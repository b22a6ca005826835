import { chmodSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { newJournal, tempDir } from '../support/journal.ts'

const NOTE = 'journal/2026-03-15.md'
const OLD = 'journal/2026-03-10.md'
const AGENT = { env: { ETRACE_AS: 'agent' } }

const fill = (journal, path, row, cells) =>
  journal.write(path, journal.read(path).replace(new RegExp(`^\\| (${row}[^|]*)\\|.*$`, 'm'), `| $1| ${cells} |`))

async function exported(journal, format) {
  await journal.ok(['export', '--format', format, '--out', join(journal.root, `out.${format}`), '--force'])
  return journal.read(`out.${format}`)
}

describe('a remark given with a rating', () => {
  test.each([
    ['pad log --note', (journal, words) => journal.ok(['pad', 'log', '1', '--note', words])],
    ['the words of pad log', (journal, words) => journal.ok(['pad', 'log', '1', '--word', words])],
    [
      'the mood table',
      async (journal, words) => {
        await journal.ok(['note'])
        fill(journal, NOTE, 'Noon', `1 | | | | ${words}`)
      },
    ],
    [
      'the G table',
      async (journal, words) => {
        await journal.ok(['note'])
        fill(journal, NOTE, 'B2', `| ${words}`)
      },
    ],
  ])('is writing everywhere: %s', async (_, give) => {
    const journal = await newJournal()
    await journal.ok(['note', 'search', 'panic'])
    await give(journal, 'panic on the bus #yoga')
    expect((await journal.ok(['note', 'search', 'panic'])).total).toBe(1)
    expect((await journal.ok(['note', 'search', '--tag', 'yoga'])).total).toBe(1)
    const day = await journal.ok(['note', 'show'])
    expect(day.journal).toContain('panic on the bus')
    expect(day.trackers.map(({ name }) => name)).toEqual(['yoga'])
    expect((await journal.ok(['note', 'list'])).notes).toMatchObject([{ date: '2026-03-15', words: 5 }])
    expect(await journal.ok(['review'])).toMatchObject({ coverage: { written: 1 }, trackers: [{ name: 'yoga' }] })
    expect(await exported(journal, 'markdown')).toContain('panic on the bus')
    expect(await exported(journal, 'csv')).toContain('panic on the bus')
    expect((await journal.ok(['note', 'show', '2027-03-15'])).on_this_day[0].excerpt).toBe('panic on the bus #yoga')
  })

  test('goes with its reading, and stays when only the number is corrected', async () => {
    const journal = await newJournal()
    const found = async () => (await journal.ok(['note', 'search', 'bus'])).total
    const { added } = await journal.ok(['pad', 'log', '1', '--at', '09:00', '--note', 'the bus'])
    expect(await found()).toBe(1)
    await journal.ok(['pad', 'remove', added[0]])
    expect(await found()).toBe(0)
    await journal.ok(['pad', 'log', '1', '--at', 'noon', '--note', 'the bus'])
    await journal.ok(['pad', 'log', '2', '--at', 'noon'])
    expect(await found()).toBe(1)
  })

  test('outlasts another remark in the same minute, but not its own correction', async () => {
    const journal = await newJournal()
    const written = async () => (await journal.ok(['note', 'show'])).journal
    for (const note of ['a call from home', 'a logn #run 5km', 'a long #run 5km'])
      await journal.ok(['pad', 'log', '3', '--note', note])
    expect(await written()).toBe('- 20:00 a call from home\n- 20:00 a long #run 5km')
    await journal.ok(['pad', 'remove', '--last'])
    expect(await written()).toBe('- 20:00 a call from home\n- 20:00 a logn #run 5km')
    await journal.ok(['pad', 'remove', '--last'])
    expect(await written()).not.toContain('#run')
  })

  test.each([
    ['tagged', '', 'saw the lawyer\n\nabout it #private'],
    ['in a private note', '---\nprivate: true\n---\nA day.\n', 'saw the lawyer'],
  ])('reaches no agent when it is %s', async (_, note, remark) => {
    const journal = await newJournal()
    if (note) journal.write(NOTE, note)
    await journal.ok(['pad', 'log', '1', '--note', remark])
    const operations = [
      { command: 'note search', input: { regex: true, query: 'l.wyer' } },
      ...['note show', 'note list'].map((command) => ({ command, input: {} })),
    ]
    const result = await journal.ok(['batch', '-'], { stdin: { operations }, ...AGENT })
    expect(JSON.stringify(result)).not.toContain('lawyer')
  })
})

describe('ratings typed in a note', () => {
  async function rated() {
    const journal = await newJournal()
    await journal.ok(['note', '2026-03-10'])
    await journal.ok(['feedback', 'ingest'])
    fill(journal, OLD, 'Morning', '2 | 3 | 4 | |')
    for (const code of 'B1 B2 B3 B4 E1 E2 E3 E4'.split(' ')) fill(journal, OLD, code, '8 |')
    return journal
  }

  const figures = async (journal) => ({
    tracked: (await journal.ok(['track', 'show', 'mood'])).mean,
    compared: (await journal.ok(['track', 'compare', 'mood', '--since', '2026-03-05'])).after.mean,
    readings: (await journal.ok(['pad', 'list'])).readings.map(({ P }) => P),
    g: (await journal.ok(['g', 'list'])).days.map(({ G }) => G),
  })

  test('show before they are stored, as they will afterwards, and a query stores nothing', async () => {
    const journal = await rated()
    const views = async () => ({
      show: await journal.ok(['note', 'show', '2026-03-10']).then(({ pad, g }) => [pad?.summary, g?.G]),
      review: (await journal.ok(['review'])).days[9],
      shared: (await journal.ok(['review', '--share'])).days[9].mood?.P,
      list: (await journal.ok(['note', 'list'])).notes[0].mood,
      ...(await figures(journal)),
    })
    const files = journal.snapshot()
    const before = await views()
    expect(before).toMatchObject({
      show: [{ P: 2 }, 8],
      shared: 2,
      review: { mood: { P: 2 }, g: { G: 8 } },
      list: { P: 2 },
      ...{ tracked: 2, compared: 2, readings: [2], g: [8] },
    })
    expect(journal.snapshot()).toEqual(files)
    expect((await journal.ok(['feedback', 'ingest'])).rated).toEqual(['2026-03-10'])
    expect(journal.records('pad')).toMatchObject([{ entered_by: 'table', point: { slot: 'morning', P: 2 } }])
    expect(await views()).toEqual(before)
    expect((await journal.ok(['feedback', 'ingest'])).rated).toBeUndefined()
  })

  test('count for nothing from the moment that the tables are emptied, and are withdrawn at the next ingest', async () => {
    const journal = await rated()
    await journal.ok(['feedback', 'ingest'])
    fill(journal, OLD, 'Morning', '| | | |')
    for (const code of 'B1 B2 B3 B4 E1 E2 E3 E4'.split(' ')) fill(journal, OLD, code, '|')
    const before = await figures(journal)
    expect(before).toMatchObject({ tracked: null, compared: null, readings: [] })
    expect(before.g).not.toContain(8)
    expect((await journal.ok(['review'])).days[9]).toMatchObject({ mood: null, g: { origin: 'fill' } })
    await journal.ok(['feedback', 'ingest'])
    expect((await journal.ok(['note', 'show', '2026-03-10'])).pad).toBeNull()
    expect(await figures(journal)).toEqual(before)
  })

  test('are taken back in their table, as the id that the list gives them says', async () => {
    const journal = await rated()
    const [{ id }] = (await journal.ok(['pad', 'list'])).readings
    expect((await journal.run(['pad', 'remove', id])).stderr).toMatch(/only in .* table.*\n.*empty its row/)
  })

  test('are drawn', async () => {
    const journal = await rated()
    for (const day of ['11', '12']) journal.write(`journal/2026-03-${day}.md`, journal.read(OLD))
    expect((await journal.ok(['g', 'chart'])).trend.G).toEqual([8, 8, 8])
    expect((await journal.ok(['pad', 'chart', '2026-03-10'])).points).toBe(1)
    expect(journal.read('charts/2026-03-10-pad.svg')).toContain('<circle')
  })

  test('are named by a figure that leaves them out as unclear', async () => {
    const journal = await rated()
    fill(journal, OLD, 'Morning', '3-4 | | | |')
    for (const day of ['11', '12', '13', '14']) journal.write(`journal/2026-03-${day}.md`, journal.read(OLD))
    for (const call of [['review'], ['track', 'show', 'mood'], ['findings']])
      expect((await journal.ok(call)).warnings, call[0]).toEqual([
        ...['12', '13', '14'].map((day) => expect.stringMatching(`^journal/2026-03-${day}.md: line \\d+: a rating`)),
        '2 more notes, from 2026-03-10 to 2026-03-11: a rating cannot be read',
      ])
  })

  test('are not stored again by an ingest where an agent has copied them', async () => {
    const journal = await rated()
    const point = { date: '2026-03-10', slot: 'morning', P: 2, A: 3, D: 4, provenance: 'self_report', source: 'table' }
    await journal.ok(['pad', 'add', '-'], { stdin: [point] })
    await journal.ok(['feedback', 'ingest'])
    expect(journal.records('pad')).toHaveLength(1)
  })

  test('are read when the editor closes, and an unclear one is named', async () => {
    const journal = await newJournal()
    const editor = join(tempDir(), 'editor')
    const edits = "-e 's/^| Noon .*/| Noon | 4 |/' -e 's/^| Morning .*/| Morning | 9 |/'"
    writeFileSync(editor, `#!/bin/sh\nsed ${edits} "$1" > "$0.md" && cp "$0.md" "$1"\n`)
    chmodSync(editor, 0o755)
    const { ratings, warnings } = await journal.ok(['note', '-e'], { env: { EDITOR: editor } })
    expect(ratings.pad.added).toHaveLength(1)
    expect(warnings).toEqual([expect.stringMatching(/2026-03-15\.md: line \d+: /)])
    expect(journal.records('pad')).toMatchObject([{ point: { slot: 'noon', P: 4 } }])
  })
})

describe('a remark that becomes private', () => {
  const SECRET = 'I am afraid the biopsy will show something bad'
  const remark = (journal, at, words) => journal.ok(['pad', 'log', '2', '--at', at, '--note', words])
  const settled = () => new Promise((resolve) => setTimeout(resolve, 60))
  async function found(journal, word) {
    const { passages, days } = await journal.ok(['recall', word])
    const { total } = await journal.ok(['note', 'search', word])
    return { best: passages[0]?.text, days: days.length, total }
  }
  const NOTHING = { best: undefined, days: 0, total: 0 }

  test.each(['biopsy', SECRET])('by being given again with a tag reaches no agent: %s', async (words) => {
    const journal = await newJournal()
    await remark(journal, '09:00', words)
    expect((await found(journal, 'biopsy')).total).toBe(1)
    await remark(journal, '09:00', `${words} #private`)
    expect(await found(journal, 'biopsy')).toEqual(NOTHING)
    for (const call of [['today'], ['review', '--week'], ['note', 'context']])
      expect(JSON.stringify(await journal.ok(call, AGENT))).not.toContain('biopsy')
    for (const format of ['markdown', 'csv']) expect(await exported(journal, format)).not.toContain('biopsy')
  })

  test.each([
    ['the tag in front', (journal) => remark(journal, '09:00', '#private biopsy')],
    ['other words', (journal) => remark(journal, '09:00', 'the clinic rang again #private')],
    [
      'amend, once another reading has taken its place',
      async (journal) => {
        await journal.ok(['pad', 'log', '3', '--at', '09:00'])
        await journal.ok(['amend', '--private'])
      },
    ],
  ])('with %s stays for the person alone', async (_, tag) => {
    const journal = await newJournal()
    await remark(journal, '09:00', 'biopsy')
    await tag(journal)
    expect(await found(journal, 'biopsy')).toEqual(NOTHING)
    expect((await journal.ok(['note', 'search', 'biopsy', '--show-private'])).total).toBe(1)
  })

  test("takes the AI's quotes with it, until the tag is taken off", async () => {
    const journal = await newJournal()
    const narrative = async () => (await journal.ok(['note', 'show', '2026-03-10'])).ai.narrative
    await remark(journal, '09:00', SECRET)
    journal.write(OLD, 'Rain.\n')
    await journal.ok(['note', 'write', '2026-03-10', 'narrative', '-'], { stdin: `You said “${SECRET}”.` })
    await remark(journal, '09:00', `${SECRET} #private`)
    expect(await narrative()).toBe('[withheld]')
    await remark(journal, '09:00', SECRET)
    expect(await narrative()).toContain(SECRET)
  })

  test('on another day leaves the indexes, and comes back with an edit of either', async () => {
    const journal = await newJournal()
    await remark(journal, '09:00', SECRET)
    await remark(journal, '11:00', 'pizza with Tom')
    const after = async (path, text, word) => {
      journal.write(path, text)
      await settled()
      return found(journal, word)
    }
    const open = { best: `09:00 ${SECRET}`, days: 1, total: 1 }
    expect(await after(OLD, 'Rain.\n', 'biopsy')).toEqual(open)
    expect(await after(OLD, `${SECRET} #private\n`, 'biopsy')).toEqual(NOTHING)
    expect(await after(OLD, 'Rain.\n', 'biopsy')).toEqual(open)
    const log = 'data/pad.jsonl'
    expect((await after(log, journal.read(log).replace('pizza', 'sushi'), 'sushi')).total).toBe(1)
    expect(await found(journal, 'pizza')).toEqual(NOTHING)
  })
})
