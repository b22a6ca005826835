import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { expect, test } from 'vitest'
import { BIN, newJournal } from '../support/journal.ts'
import { connect } from './client.ts'
import { DAY, NOTE, reading, write } from './operations.ts'

const READING = ['note_context', 'note_search', 'docs_schema', 'read', 'read_more']
const WRITING = ['batch', 'pad_add', 'note_write', 'feedback_ingest', 'outreach_send', 'note_rewrite', 'note_resolve']

test('the built command serves a day over stdio', async () => {
  const j = await newJournal()
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], env: j.env() }))
  try {
    const { tools } = await client.listTools()
    expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([
      ...READING.map((name) => [name, true]),
      ...WRITING.map((name) => [name, false]),
    ])
    const { structuredContent } = await client.callTool({ name: 'note_context', arguments: {} })
    const input = {
      operations: [reading(), write('headline', '午饭')],
      expect_revision: structuredContent.store_revision,
    }
    expect((await client.callTool({ name: 'batch', arguments: input })).isError).toBe(false)
    expect(j.read(NOTE)).toContain('午饭')
    const again = await client.callTool({ name: 'batch', arguments: input })
    expect([again.isError, again.structuredContent.error.code]).toEqual([true, 'stale_revision'])
  } finally {
    await client.close()
  }
})

test('read-only offers no write, and refuses one', async () => {
  const j = await newJournal()
  const [before, mcp] = [j.snapshot(), await connect(j, '--read-only')]
  expect((await mcp.client.listTools()).tools.map(({ name }) => name)).toEqual(READING)
  expect((await mcp.call('pad_add', reading().input)).json.error.problems[0]).toContain('read-only')
  expect((await mcp.call('read', reading())).isError).toBe(true)
  expect(await mcp.close()).toBe(0)
  expect(j.snapshot()).toEqual(before)
})

test("no tool writes the person's words, changes settings or takes a path", async () => {
  const j = await newJournal()
  const [before, mcp] = [j.snapshot(), await connect(j)]
  for (const [tool, input, problem] of [
    ['note_add', { text: 'x' }, 'there is no "note_add"'],
    ['batch', { operations: [{ command: 'pad log', input: {} }] }, "the person's own words"],
    ['read', { command: 'ai set' }, 'must be one of'],
    ['read', { command: 'review', input: { html: `${j.root}/page.html` } }, 'html: is not offered'],
    ['read', { command: 'validate', input: { repair: true } }, 'repair: is not offered'],
    ['read', { command: 'docs read', input: { page: '../README' } }, 'there is no page'],
    ['pad_add', { ...reading().input, dry_run: 'yes' }, 'dry_run: must be true or false'],
  ]) {
    expect((await mcp.call(tool, input)).json.error.problems).toEqual([expect.stringContaining(problem)])
  }
  await mcp.close()
  expect(j.snapshot()).toEqual(before)
})

test('notes and docs are resources, and the five tasks are prompts', async () => {
  const j = await newJournal()
  for (let day = 1; day <= 28; day++)
    for (const month of ['01', '02', '03', '04'])
      j.write(`journal/2025-${month}-${String(day).padStart(2, '0')}.md`, 'Old.')
  const { client, close } = await connect(j)
  const uris = (await client.listResources()).resources.map(({ uri }) => uri)
  expect(uris).toContain('etrace://docs/agents')
  expect(new Set(uris.filter((uri) => uri.includes('/notes/'))).size).toBe(113)
  expect((await client.readResource({ uri: `etrace://notes/${DAY}` })).contents[0].text).toBe(j.read(NOTE))
  await expect(client.readResource({ uri: 'etrace://notes/2020-01-01' })).rejects.toThrow('no note for 2020-01-01')
  const names = (await client.listPrompts()).prompts.map(({ name }) => name)
  expect(names).toEqual(['calibrate', 'feedback', 'daily', 'g', 'audit', 'recall'])
  const asked = await client.getPrompt({ name: 'recall', arguments: { question: 'When did I last swim?' } })
  expect(asked.messages[0].content.text).toMatch(/When did I last swim\?.*the journal does not say/s)
  const { messages } = await client.getPrompt({ name: 'daily', arguments: { date: 'yesterday', language: '' } })
  expect(messages[0].content.text).toContain('Call `note_context` with `{"date": "2026-03-14"')
  await expect(client.getPrompt({ name: 'dialy' })).rejects.toThrow('did you mean "daily"')
  await close()
})

test('a long result comes in parts that join to the whole', async () => {
  const j = await newJournal()
  await j.ok(['note', 'add'], { stdin: '很长的一天 🌧 '.repeat(6000) })
  const mcp = await connect(j)
  const parts = [(await mcp.call('note_context')).json]
  while (parts.at(-1).next_cursor) parts.push((await mcp.call('read_more', { cursor: parts.at(-1).next_cursor })).json)
  await mcp.close()
  expect(parts).toHaveLength(6)
  expect(JSON.parse(parts.map(({ text }) => text).join(''))).toEqual(await j.ok(['note', 'context']))
})
