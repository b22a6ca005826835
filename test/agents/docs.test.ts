import { expect, test } from 'vitest'
import { COMMAND_NAMES } from '../../src/engine/catalogue.ts'
import { etrace } from '../support/journal.ts'

const docs = async (...words) => (await etrace(['docs', ...words])).json

test('the contract is under 1,500 words, and --full adds every command', async () => {
  expect((await docs('agents')).text.match(/\S+/g).length).toBeLessThan(1500)
  const { text } = await docs('agents', '--full')
  for (const name of COMMAND_NAMES)
    expect(text).toMatch(new RegExp(`### ${name}\n\n.*\n\nInput: .*\n\nExample: .etrace `))
})

test('with no journal, pages are listed, searched and read by section', async () => {
  expect((await docs('list')).pages).toContainEqual(
    expect.objectContaining({ page: 'sync', title: 'Several machines' }),
  )
  expect((await docs('search', 'CLAUDE', 'desktop')).matches[0]).toMatchObject({
    page: 'with-an-agent',
    heading: 'A chat app, over MCP',
  })
  expect((await docs('sections', 'docs/SYNC.md')).sections.map(({ heading }) => heading)).toContain('Checkpoints')
  expect((await docs('read', 'schedules', 'mail')).text).toMatch(/^## Mail[\s\S]*### A reminder[^#]*$/)
  expect((await docs('read', 'schedules', 'when', 'jobs')).error.hint).toBe(
    'choose one of: When jobs run; When jobs fail',
  )
  expect((await docs('read', 'privcy')).error.problems[0]).toContain('did you mean "privacy"')
})

test.each(
  Object.entries({
    'with-an-agent': 'ai feedback-loop mcp prompts rewrite rules',
    'command-line': 'batch',
    'import-export': 'import export',
    'looking-back': 'findings review search',
    formats: 'folder loop-records',
    mood: 'g xp',
    schedules: 'mail notion',
    writing: 'notes trackers',
    configuration: 'presets',
    privacy: 'safety',
  }).flatMap(([page, gone]) => gone.split(' ').map((name) => [name, page])),
)('the page %s of release 1.0.0 leads to %s, by a command that works', async (name, page) => {
  const { hint } = (await docs('read', name)).error
  const offered = Array.from(hint.matchAll(/etrace docs read (\S+) "(.*?)"/g), ([, ...words]) => words)
  expect(offered.map(([each]) => each)).toContain(page)
  for (const words of offered) expect((await docs('read', ...words)).heading).toBe(words[1])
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
