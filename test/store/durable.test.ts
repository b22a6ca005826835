import { relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { spawnEtrace } from '../support/spawn.ts'

const preload = fileURLToPath(new URL('../support/unsynced.cjs', import.meta.url))

test('every log, note and chart that a commit writes is synced to the disk', async () => {
  const journal = await newJournal()
  await journal.ok(['note', 'add', 'A line'])
  const { stderr } = await spawnEtrace(['pad', 'log', '4'], { env: journal.env(), preload })
  // The cache and the lock, which is made in data/, need not outlast a crash.
  const files = JSON.parse(stderr)
    .map(({ path, synced }) => ({ path: relative(journal.root, path), synced }))
    .filter(({ path }) => !/^\.\.|^\.etrace\/cache|^data\/\.tmp/.test(path))
  for (const name of ['.etrace/.tmp', 'data/pad.jsonl', 'data/blocks.jsonl', 'charts/', 'journal/'])
    expect(
      files.filter(({ path }) => path.includes(name)),
      name,
    ).not.toEqual([])
  expect(files.filter(({ synced }) => !synced)).toEqual([])
})
