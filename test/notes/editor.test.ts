import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { BIN, newJournal, tempDir } from '../support/journal.ts'

const etrace = `"${process.execPath}" "${BIN}"`
const typed = `sed 's/Before/Before, and typed/'`

async function editWith(script) {
  const [journal, editor] = [await newJournal(), join(tempDir(), 'editor')]
  await journal.ok(['add', 'Before'])
  writeFileSync(editor, `#!/bin/sh\nexec >/dev/null\n${script}\n`, { mode: 0o755 })
  const { warnings } = await journal.ok(['edit'], { env: { EDITOR: editor } })
  expect(readdirSync(join(journal.root, '.etrace/editing'))).toEqual([])
  return { warnings, ...(await journal.ok(['today', '--show-private'])) }
}

const meanwhile = `${etrace} add Meanwhile --private; echo A day | ${etrace} note write today headline -`
const BOTH = { journal: '- 20:00 Before, and typed\n- 20:00 Meanwhile #private', ai: { headline: 'A day' } }

test('a stale buffer loses nothing that was written meanwhile', async () => {
  expect(await editWith(`old=$(cat "$1"); ${meanwhile}; echo "$old" | ${typed} > "$1"`)).toMatchObject({
    ...BOTH,
    warnings: [expect.stringContaining('put back')],
  })
})

test('a buffer that was read again gets nothing twice', async () => {
  const result = await editWith(`${meanwhile}; new=$(cat "$1"); echo "$new" | ${typed} > "$1"`)
  expect(result).toMatchObject({ ...BOTH, warnings: undefined })
})

test('an editor that returns at once gets a hint', async () => {
  expect((await editWith('')).warnings).toEqual([expect.stringContaining('--wait')])
})
