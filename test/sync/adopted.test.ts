import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openJournal, tempDir } from '../support/journal.ts'
import { git, tracked } from './machines.ts'

const THEIRS = {
  'Daily/2026-03-13.md': 'A walk ![[lake one.png|200]]\n',
  'Daily/2026-03-14.md': 'A plan ![](../Media/the%20plan.pdf) for [[Shed]]\n',
  'Media/lake one.png': 'a',
  'Media/the plan.pdf': 'b',
  'Media/passport.png': 'c',
  'Projects/Shed.md': 'Planks\n',
  '.obsidian/plugins/ai/data.json': '{"key": "k"}',
}

async function vault() {
  const j = openJournal(join(tempDir(), 'vault'))
  for (const [path, text] of Object.entries(THEIRS)) j.write(path, text)
  await j.ok(['init', '--dir', j.root, '--timezone', 'UTC'])
  return j
}

test("only the person starts a vault's repository, and it takes the journal alone", async () => {
  const j = await vault()
  await j.ok(['checkpoint'], { env: { ETRACE_TASK: 'daily' } })
  expect(j.exists('.git')).toBe(false)
  await j.ok(['checkpoint'])
  expect(tracked(j).filter((path) => path in THEIRS)).toEqual(Object.keys(THEIRS).slice(0, 4))
  expect(tracked(j)).toContain('trace.toml')
})

test("in the person's own repository, their other work stays as it is, staged or not", async () => {
  const j = await vault()
  git(j, 'init')
  git(j, 'add', 'Projects', '.obsidian')
  git(j, 'commit', '-m', 'Mine')
  j.write('Projects/Shed.md', 'Planks and nails\n')
  git(j, 'add', 'Projects')
  j.write('.obsidian/plugins/ai/data.json', '{}')
  await j.ok(['checkpoint'])
  expect(git(j, 'show', '--name-only', '--format=')).not.toMatch(/Projects|obsidian/)
  expect(git(j, 'status', '--short', '--untracked-files=no')).toBe(
    'M .obsidian/plugins/ai/data.json\nM  Projects/Shed.md',
  )
})
