/** What MCP clients need of the server. */
import { parse } from 'smol-toml'
import { expect, onTestFinished, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { connect } from './client.ts'

async function served() {
  const j = await newJournal()
  const mcp = await connect(j)
  onTestFinished(mcp.close)
  return { j, ...mcp }
}

test('no schema has a keyword that Gemini refuses, and a tool that replaces text says so', async () => {
  const { tools } = await (await served()).client.listTools()
  expect(JSON.stringify(tools)).not.toMatch(/"(propertyNames|exclusiveM\w+|const|oneOf|prefixItems|\$ref|\$defs)":/)
  const destructive = tools.filter(({ annotations }) => annotations.destructiveHint).map(({ name }) => name)
  expect(destructive).toEqual(expect.arrayContaining(['batch', 'note_write', 'note_rewrite', 'note_resolve']))
  expect(destructive).not.toContain('note_context')
})

test('a list or object may come as JSON text, and a text that looks like one stays text', async () => {
  const { j, call } = await served()
  await j.ok(['note', 'add', 'Rain.'])
  const input = JSON.stringify({ date: 'today', block: 'headline', text: '["a list"]' })
  expect((await call('batch', { operations: JSON.stringify([{ command: 'note write', input }]) })).isError).toBe(false)
  expect(JSON.stringify(await call('read', { command: 'note show', input: '{"date": "today"}' }))).toContain('a list')
  const { json } = await call('read', { command: 'prompt', input: { task: 'daily', tools: true } })
  expect(json.prompt).toContain('Call `batch`')
})

test('no part of a long result is over 24,000 bytes as it is sent', async () => {
  const { j, call } = await served()
  await j.ok(['note', 'add', '"雨" \\ '.repeat(5000)])
  const parts = [(await call('read', { command: 'note show' })).json]
  while (parts.at(-1).next_cursor) parts.push((await call('read_more', { cursor: parts.at(-1).next_cursor })).json)
  expect(Math.max(...parts.map((part) => Buffer.byteLength(JSON.stringify(part))))).toBeLessThanOrEqual(24_000)
  expect(JSON.parse(parts.map(({ text }) => text).join(''))).toHaveProperty('date')
})

test('--print-config gives lines that each client can parse', async () => {
  const j = await newJournal()
  const lines = async (client) => (await j.run(['mcp', '--print-config', client])).stdout
  const { etrace } = JSON.parse(await lines('claude-desktop')).mcpServers
  expect(etrace).toEqual({
    command: process.execPath,
    args: [expect.stringMatching(/etrace\.cjs$/), 'mcp', '--config', `${j.root}/trace.toml`],
  })
  expect(parse(await lines('codex')).mcp_servers.etrace).toEqual(etrace)
  expect(await lines('claude-code')).toMatch(/^claude mcp add .* mcp --config /)
})
