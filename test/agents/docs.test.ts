import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { COMMAND_NAMES } from '../../src/engine/catalogue.ts'
import { asset } from '../../src/package.ts'
import { etrace, newJournal } from '../support/journal.ts'
import { fencesIn, runExamples } from './examples.ts'

const docs = async (...words) => (await etrace(['docs', ...words])).json
const FILES = [
  'README.md',
  ...readdirSync(asset('docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
]
const textOf = (file) => readFileSync(asset(file), 'utf8')
const linesIn = (file) =>
  fencesIn(textOf(file)).flatMap(({ info, body }) => (info === 'sh' && body.match(/^etrace\b/gm)) || [])

test.each(FILES.filter((file) => linesIn(file).length > 0))('every example in %s runs on the demo', async (file) => {
  expect(await runExamples(await newJournal({ demo: true }), textOf(file))).toHaveLength(linesIn(file).length)
})

test('the contract is under 1,500 words, and --full adds every command', async () => {
  expect((await docs('agents')).text.match(/\S+/g).length).toBeLessThan(1500)
  const { text } = await docs('agents', '--full')
  for (const name of COMMAND_NAMES)
    expect(text).toMatch(new RegExp(`### ${name}\n\n.*\n\nInput: .*\n\nExample: .etrace `))
})

test('with no journal, pages are listed, searched and read by section', async () => {
  expect((await docs('list')).pages).toContainEqual(expect.objectContaining({ page: 'mcp', title: 'MCP' }))
  expect((await docs('search', 'CLAUDE', 'desktop')).matches[0]).toMatchObject({
    page: 'mcp',
    heading: 'Claude Desktop',
  })
  expect((await docs('sections', 'docs/MCP.md')).sections.map(({ heading }) => heading)).toContain('Codex')
  expect((await docs('read', 'mcp', 'set', 'up')).text).toMatch(/^## Set-up[\s\S]*### Codex[^#]*$/)
  expect((await docs('read', 'mcp', 'claude')).error.hint).toBe('choose one of: Claude Code; Claude Desktop')
  expect((await docs('read', 'privcy')).error.problems[0]).toContain('did you mean "privacy"')
})

test('schemas are named with or without quotes', async () => {
  const { schemas } = await docs('schema', 'pad', 'add', 'decide', 'note write', 'xp')
  expect(Object.keys(schemas)).toEqual(['pad add', 'decide', 'note write', 'xp score', 'xp list'])
  expect(schemas['note write']).toMatchObject({ required: ['date', 'block', 'text'], additionalProperties: false })
  expect((await docs('schema', 'pad', 'ad')).error.problems[0]).toContain('did you mean "pad add"')
})

test('a page fits a narrow terminal', async () => {
  const { stdout } = await etrace(['docs', 'agents'], { terminal: 40 })
  expect(stdout).toContain('Ground rules')
  expect(stdout.split('\n').filter((line) => line.length > 40)).toEqual([])
})
