import { readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { padLog } from '../../src/features/mood/pad.ts'
import { addPersonsText, writeAiBlock } from '../../src/journal/write.ts'
import { pendingOf } from '../../src/store/pending.ts'
import { moveToReplaced } from '../../src/store/replaced.ts'
import { contextOn } from '../support/context.ts'
import { NOW, newJournal } from '../support/journal.ts'

const [DAY, NOTE] = ['2026-03-15', 'journal/2026-03-15.md']
const reading = (number, P = 3) => ({
  id: `PAD-20260315-${number}`,
  date: DAY,
  point: { date: DAY, slot: `1${number}:00`, P, A: 3, D: 3, provenance: 'self_report' },
  supersedes: null,
  recorded_at: NOW,
})
const line = (record) => `${JSON.stringify(record)}\n`

/** Leaves a journal as a crash just after the commit point would. */
function crashAfterCommitPoint(journal, change) {
  const pending = contextOn(journal, { dryRun: true }).mutate((tx) => {
    change(tx)
    return pendingOf(tx)
  }, 'inserts')
  journal.write('.etrace/pending.json', JSON.stringify(pending))
}

const recoveredText = (journal) =>
  readdirSync(join(journal.root, 'recovered'))
    .map((name) => journal.read(`recovered/${name}`))
    .join()

describe('recovery of a log', () => {
  const appendTwo = (tx) => [1, 2].map((number) => tx.append(padLog, reading(number)))

  test.each([
    ['finishes a line that was torn', line(reading(1)) + line(reading(2)).slice(0, 30), [reading(1), reading(2)]],
    ['ends a line that was whole', line(reading(1)).trimEnd(), [reading(1), reading(2)]],
    ["keeps another writer's line", line(reading(1)) + line(reading(7)), [reading(1), reading(7), reading(2)]],
  ])('%s', async (_, found, expected) => {
    const journal = await newJournal()
    crashAfterCommitPoint(journal, appendTwo)
    journal.write('data/pad.jsonl', found)
    await journal.ok(['rules', 'list'])
    expect(journal.read('data/pad.jsonl')).toBe(expected.map(line).join(''))
  })

  test('reports an id that another record took, and keeps both', async () => {
    const journal = await newJournal()
    crashAfterCommitPoint(journal, appendTwo)
    journal.write('data/pad.jsonl', line(reading(1, 5)))
    const { warnings } = await journal.ok(['rules', 'list'])
    expect(warnings).toEqual([expect.stringContaining('took the id PAD-20260315-1')])
    expect(journal.records('pad')).toEqual([reading(1, 5), reading(2)])
    expect(recoveredText(journal)).toBe(line(reading(1)))
  })
})

describe('recovery of a note', () => {
  const edit = (tx) => {
    writeAiBlock(tx, DAY, 'ai:headline', 'Our headline')
    addPersonsText(tx, DAY, 'user:journal', 'From the command line')
  }

  test('makes the edits on what an editor saved meanwhile, once', async () => {
    const journal = await newJournal()
    crashAfterCommitPoint(journal, edit)
    const pending = journal.read('.etrace/pending.json')
    journal.append(NOTE, 'Typed after the crash\n')
    await journal.ok(['rules', 'list'])
    const once = journal.read(NOTE)
    expect(once).toMatch(/Our headline[\s\S]*From the command line[\s\S]*Typed after the crash/)
    journal.write('.etrace/pending.json', pending)
    await journal.ok(['rules', 'list'])
    expect(journal.read(NOTE)).toBe(once)
    expect(journal.records('blocks')).toHaveLength(1)
  })

  test("leaves the person's version of the very block, and sets ours aside", async () => {
    const journal = await newJournal()
    crashAfterCommitPoint(journal, edit)
    journal.write(NOTE, journal.read(NOTE).replace('## Headline (AI)\n', '$&\nMy own headline\n'))
    const { warnings } = await journal.ok(['rules', 'list'])
    expect(warnings).toEqual([expect.stringContaining('yours stays')])
    expect(journal.read(NOTE)).toMatch(/My own headline[\s\S]*From the command line/)
    expect(recoveredText(journal)).toContain('Our headline')
  })

  /** A crash while the note is moved aside, after which another program makes the file anew. */
  async function remadeAs(text) {
    const journal = await newJournal()
    await journal.ok(['note', 'add', 'Earlier words'])
    crashAfterCommitPoint(journal, edit)
    const { id } = JSON.parse(journal.read('.etrace/pending.json'))
    const old = journal.read(NOTE)
    moveToReplaced(journal.root, id, NOTE, join(journal.root, NOTE), Buffer.from(old))
    journal.write(NOTE, text(old))
    return { journal, ...(await journal.ok(['rules', 'list'])) }
  }

  test.each([
    ['a line that was appended', () => 'Later words\n'],
    ['a whole save', (old) => `${old}Later words\n`],
  ])('keeps the old note once, with %s while it was moved aside', async (_, text) => {
    const { journal, warnings } = await remadeAs(text)
    expect(journal.read(NOTE).match(/Our headline|Earlier words|From the command line|Later words/g)).toEqual([
      'Our headline',
      'Earlier words',
      'From the command line',
      'Later words',
    ])
    expect(warnings).toBeUndefined()
  })

  test('sets the old note aside if one without its words was made in its place', async () => {
    const { journal, warnings } = await remadeAs((old) => old.replace('Earlier words', 'Other words'))
    expect(journal.read(NOTE)).toMatch(/Other words\s+From the command line/)
    expect(warnings).toEqual([expect.stringContaining('the earlier version is kept')])
    expect(recoveredText(journal)).toContain('Earlier words')
  })

  test('keeps what an editor wrote to a note that it still had open', async () => {
    const journal = await newJournal()
    await journal.ok(['note', 'add', 'One'])
    const [name] = readdirSync(join(journal.root, '.etrace/aside'))
    const aged = `.etrace/aside/${name.replace(/,[\d.]+,/, ',0,')}`
    renameSync(join(journal.root, '.etrace/aside', name), join(journal.root, aged))
    journal.append(aged, 'A late save\n')
    const { warnings } = await journal.ok(['note', 'add', 'Two'])
    expect(warnings).toEqual([expect.stringContaining('recovered/')])
    expect(recoveredText(journal)).toContain('A late save')
  })

  test('sets aside a list that is damaged, and goes on', async () => {
    const journal = await newJournal()
    journal.write('.etrace/pending.json', '{"files": [')
    expect((await journal.ok(['rules', 'list'])).warnings).toEqual([expect.stringContaining('damaged')])
    expect(recoveredText(journal)).toBe('{"files": [')
  })
})

test.each([NOTE, 'journal'])('a broken link at %s is refused before the commit point', async (path) => {
  const journal = await newJournal()
  rmSync(join(journal.root, path), { recursive: true })
  symlinkSync(join(journal.home, 'unplugged'), join(journal.root, path))
  const { code, json } = await journal.run(['note', 'add', 'Words'])
  expect([code, json.error.code, journal.exists('.etrace/pending.json')]).toEqual([1, 'io', false])
})

test('a note with a long path can be replaced', async () => {
  const journal = await newJournal({ toml: `note_path = "${'日记'.repeat(30)}/{YYYY年MM月DD日}.md"` })
  await journal.ok(['note', 'add', 'One'])
  await journal.ok(['note', 'add', 'Two'])
  expect((await journal.ok(['note', 'show'])).journal).toBe('- 20:00 One\n- 20:00 Two')
})
