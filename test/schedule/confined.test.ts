import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { newJournal, tempDir } from '../support/journal.ts'
import { onlyTasks, setAgent, tickAt } from './agent.ts'

test.each([
  ['claude', '-p', '--allowedTools', 'Bash(etrace:*)', 'Read', '--model', 'any'],
  ['codex', 'exec', '--sandbox', 'workspace-write', '--skip-git-repo-check', '-'],
])('%s gets our MCP server and no shell, in the check and in the job', async (name, ...flags) => {
  const j = await newJournal({ now: '2026-03-02T19:30:00Z', toml: onlyTasks({ daily: '19:30' }) })
  const program = join(tempDir(), name)
  const standIn = join(import.meta.dirname, 'mcp-agent.mjs')
  writeFileSync(program, `#!/bin/sh\nexec node '${standIn}' "$@"\n`, { mode: 0o755 })
  setAgent(j, [program, ...flags])
  expect((await j.run(['schedule', 'check'])).json).toMatchObject({
    ok: true,
    output: expect.stringContaining('changes'),
  })
  expect(j.records('requests')).toEqual([])
  await j.ok(['note', 'add', 'Rain all day.'])
  expect(await tickAt(j, j.now)).toEqual(['daily 2026-03-02 ok'])
  expect(j.read('journal/2026-03-02.md')).toContain('Through MCP')
})
