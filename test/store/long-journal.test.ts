// What a long journal does to stay quick must never show in an answer.
import { linkSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { beforeAll, expect, test } from 'vitest'
import { eachDay } from '../../src/core/days.ts'
import { Shelf } from '../../src/store/shelf.ts'
import { NOW, writeHistory } from '../bench/history.mjs'
import { newJournal, openJournal, tempDir } from '../support/journal.ts'

/** A file that was saved just now is never cached. */
const settled = () => setTimeout(40)
const dropCache = (journal) => rmSync(join(journal.root, '.etrace/cache'), { recursive: true, force: true })

let journal
beforeAll(() => {
  journal = openJournal(writeHistory(tempDir(), 800), NOW)
})

test('after edits to old notes and records, each cached answer is the one that is worked out afresh', async () => {
  const all = ['--from', '2024-01-01']
  const calls = [
    ['review', ...all, '--to', 'today'],
    ['note', 'list', ...all],
    ['findings'],
    ['note', 'search', 'zeppelin'],
    ['recall', 'zeppelin'],
    ['track', 'show', 'sleep', '2025'],
  ]
  async function answers() {
    await settled()
    const results = []
    for (const call of calls) results.push({ ...(await journal.ok(call)), store_revision: '' })
    return results
  }
  const before = await answers()
  journal.write('journal/2025-03-03.md', 'A zeppelin passed. #sleep:11h\n')
  for (const day of ['04', '05']) rmSync(join(journal.root, `journal/2025-04-${day}.md`))
  await journal.ok(['pad', 'log', '0', '--date', '2025-05-05'])
  const after = await answers()
  for (const [at, answer] of after.entries()) expect(answer, calls[at].join(' ')).not.toEqual(before[at])
  dropCache(journal)
  expect(after).toEqual(await answers())
})

test('a search for words finds what a regular expression does, which passes over no note', async () => {
  journal.write('journal/2025-06-06.md', 'Crème brûlée at the ÖRESUND bridge, 1984, with 小美.\n')
  await settled()
  for (const word of ['kingfisher', 'brûlée', 'öresund', 'bridg', '1984', '小美', 'the', 'absent']) {
    const found = async (...flags) => (await journal.ok(['note', 'search', word, '--limit', '5', ...flags])).matches
    const [byWords, byRegex] = [await found(), await found('--regex')]
    expect(byWords, word).toEqual(byRegex)
    expect(byWords.length > 0, word).toBe(word !== 'absent')
  }
})

test('a streak that is followed no further says so, and the list of trackers has its length', async () => {
  const long = await newJournal()
  for (const day of eachDay('2024-01-01', '2026-03-15')) long.write(`journal/${day}.md`, '#floss\n')
  expect((await long.ok(['track', 'show', 'floss'])).streak).toEqual({ current: 730, longest: 730, at_least: true })
  expect((await long.ok(['track', 'list'])).trackers[0].streak.current).toBe(805)
  long.write('journal/2025-03-15.md', 'None\n')
  expect((await long.ok(['track', 'show', 'floss'])).streak).toEqual({ current: 365, longest: 365 })
})

test('long work says in a terminal what it is at, and clears that line before the result', async () => {
  dropCache(journal)
  const { stderr } = await journal.run(['note', 'search', 'zeppelin'], { terminal: 80 })
  expect(stderr).toMatch(/Reading the notes of 202\d/)
  expect(stderr.endsWith('\r\x1b[K')).toBe(true)
  dropCache(journal)
  expect((await journal.run(['note', 'search', 'zeppelin'])).stderr).toBe('')
})

test('in a large flat vault, asking for a day finds what listing the folder does', async () => {
  const vault = openJournal(tempDir())
  const paths = { note_path: 'Daily/{YYYY-MM-DD}.md', other_note_paths: ['Daily/**/{YYYY-MM-DD}.md'] }
  const inVault = (path) => join(vault.root, 'Daily', path)
  vault.write('note', 'A line\n')
  mkdirSync(inVault(''))
  for (const day of eachDay('2020-01-01', '2025-12-31')) linkSync(join(vault.root, 'note'), inVault(`${day}.md`))
  async function filesOf(day) {
    await settled()
    const [asking, listing] = [1, 2].map(() => new Shelf(vault.root, { ...paths, note_locale: 'en', sidecar: true }))
    const monthOf = (shelf) => shelf.months(day.slice(0, 7), day.slice(0, 7))
    listing.months('0001-01', '9999-12')
    expect(monthOf(asking)).toEqual(monthOf(listing))
    expect(asking.files(day)).toEqual(listing.files(day))
    return asking.files(day)
  }
  expect(await filesOf('2024-02-02')).toEqual(['Daily/2024-02-02.md'])
  renameSync(inVault('2024-02-02.md'), inVault('2024-02-02.MD'))
  expect((await filesOf('2024-02-02')).map((path) => path.toLowerCase())).toEqual(['daily/2024-02-02.md'])
  renameSync(inVault('2024-03-03.md'), inVault('.2024-03-03.md.icloud'))
  expect(await filesOf('2024-03-03')).toEqual([])
  mkdirSync(inVault('Old'))
  renameSync(inVault('2024-04-04.md'), inVault('Old/2024-04-04.md'))
  expect(await filesOf('2024-04-04')).toEqual(['Daily/Old/2024-04-04.md'])
})
