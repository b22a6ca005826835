import { join } from 'node:path'
import { expect, test } from 'vitest'
import { newJournal, tempDir } from '../support/journal.ts'
import { fileOf, imported, shownToAgent, verbatim, when } from './support.ts'

const DAY = '2026-03-10'
const NOTE = `journal/${DAY}.md`

async function exportOf(text, name = 'backup.json') {
  const j = await newJournal()
  j.write(NOTE, text)
  const { path } = await j.ok(['export', '--out', join(tempDir(), name), '--show-private'])
  return { j, path }
}

test.each([
  ['a.md', '## Therapy #private\n### 2020-01-01\nsecret\n\nsecret\n## Else\n### 2020-01-02\nopen', 1],
  ['a.md', '# Therapy #private\n\n# 2020-01-01\nsecret\n\n# 2020-01-02\nsecret', 0],
  ['a.txt', 'Therapy #private\n\n2020-01-01\n\nsecret\n\nsecret\n\n2020-01-02\nsecret', 0],
  ['a.txt', '2020-01-01 #private\n\nsecret\n\nsecret\n\n2020-01-02\nopen', 1],
  ['a.md', '---\ntags: [\n  private ]\n---\n2020-01-01 Secret\n2020-01-02 Secret', 0],
  ['2020-01-01.md', '---\nplace: home\n---\n# Therapy #private\n\nsecret\n\n## More\n\nsecret', 0],
  ['2020-01-01.md', 'private:: true\n\n- secret\n\n- secret', 0],
  ['a.txt', '[2020-01-01 10:00] Title\n\nsecret\n\nsecret\n\n@private\n\n[2020-01-02 10:00] open', 1],
  ['a.json', { entries: [{ date: '2020-01-01', title: 'secret', body: '\nsecret', tags: ['@private'] }] }, 0],
])('what is private in %s %j is private where it lands', async (name, text, open) => {
  const { j, result } = await imported(fileOf(name, text))
  const shown = when(result)
    .map((stamp) => shownToAgent(j, stamp.slice(0, 10)))
    .join()
  expect(verbatim(j, '2020-01-01')).toMatch(/secret/i)
  expect(shown).not.toMatch(/secret/i)
  expect(shown.match(/\bopen\b/g) ?? []).toHaveLength(open)
})

test('a private note stays private through a book', async () => {
  const { path } = await exportOf('---\nprivate: true\n---\nsecret\n\n## 2020-01-01\n\nsecret', 'book.md')
  const { j, result } = await imported(path)
  expect(when(result).map((day) => shownToAgent(j, day).includes('secret'))).not.toContain(true)
  expect(verbatim(j, DAY)).toContain('secret')
})

test.each([
  [
    '## Therapy #private\n\nTeh secret of the long afternoon\n',
    '## Therapy #private\n\nThe secret of the long afternoon\n',
  ],
  ['Teh secret of the long afternoon\n', 'The secret of the long afternoon #private\n'],
])('a backup from before a typo was mended makes nothing public', async (before, after) => {
  const { j, path } = await exportOf(`Open\n\n${before}`)
  j.write(NOTE, `Open\n\n${after}`)
  expect((await j.ok(['import', path])).added).toBe(1)
  expect(j.read(NOTE)).toContain('Teh secret')
  expect(shownToAgent(j, DAY)).not.toContain('secret')
  expect((await j.ok(['import', path])).added).toBe(0)
})

test.each(['I ran', 'ok', 'Morning'])('a backup with %j is compared by whole paragraphs', async (words) => {
  const { path } = await exportOf(`${words}\n\nShared *words*\n`)
  const j = await newJournal()
  await j.ok(['note', 'add', '--date', DAY, 'I ran out of milk'])
  j.append(NOTE, 'Shared _words_\n')
  expect((await j.ok(['import', path])).added).toBe(1)
  expect(
    verbatim(j, DAY)
      .split('\n\n')
      .filter((text) => !text.startsWith('Added')),
  ).toEqual(['Shared _words_', words])
  expect((await j.ok(['import', path])).added).toBe(0)
})
