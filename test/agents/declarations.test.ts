/** What holds for every command, whoever calls it. */
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { parseArguments } from '../../src/cli/arguments.ts'
import { findCommand, splitGlobals } from '../../src/cli/globals.ts'
import { COMMAND_NAMES, loadCommand } from '../../src/commands/catalogue.ts'
import { parseInput } from '../../src/execute.ts'
import { newJournal, tempDir } from '../support/journal.ts'
import { connect } from './client.ts'
import { wordsOf } from './examples.ts'
import { batch } from './operations.ts'

const COMMANDS = await Promise.all(COMMAND_NAMES.map(async (name) => [name, await loadCommand(name)]))
const isKept = (path) => !path.startsWith('.etrace/aside/')
const isOffered = ([, command]) => command.kind !== 'action' && !command.personsText

/** The demo with only its last week's notes, which is quick to compare, and with a rewrite staged for `note resolve`. */
const start = await newJournal({ demo: true })
for (const path of Object.keys(start.snapshot()))
  if (/^charts\/|^journal\/2026-(01|02|03-0[1-7])/.test(path)) rmSync(join(start.root, path))
const { edit_id } = await start.ok(['note', 'rewrite', '--pattern', 'book', '--with', 'volume', '--from', 'today'])
const untouched = start.snapshot()

/** One folder for all three front ends, so that paths in results agree. */
const j = start.copy()
const mcp = await connect(j)
const tools = (await mcp.client.listTools()).tools.map(({ name }) => name)
afterAll(() => mcp.close())

/** The files that differ from the start, which are then put back. */
function takeChanges() {
  const now = j.snapshot()
  const paths = Object.keys({ ...untouched, ...now }).filter((path) => untouched[path] !== now[path])
  for (const path of paths) {
    if (path in untouched) j.write(path, Buffer.from(untouched[path], 'latin1'))
    else rmSync(join(j.root, path))
  }
  // A retraction rightly records whether the person or an agent made it.
  const content = (path) => now[path]?.replace(/("retracts".*"entered_by":)"\w+"/g, '$1')
  return Object.fromEntries(paths.filter(isKept).map((path) => [path, content(path)]))
}

/** An example as a command line, and as the input that it stands for. */
function readExample(command, example) {
  const argv = wordsOf(example.replace('EDIT_ID', edit_id))
  const { name, args } = findCommand(splitGlobals(argv).rest)
  const { input, file } = parseArguments(name, command, args)
  const [cwd, content] = [tempDir(), command.exampleFile]
  if (file === undefined) return { name, argv, cwd, input }
  writeFileSync(join(cwd, file), typeof content === 'string' ? content : JSON.stringify(content))
  return { name, argv, cwd, input: 'text' in command.file ? { ...input, [command.file.text]: content } : content }
}

async function overMcp(name, command, input) {
  if (tools.includes(name.replace(' ', '_'))) return (await mcp.call(name.replace(' ', '_'), input)).json
  if (command.kind === 'query') return (await mcp.call('read', { command: name, input })).json
  const { json } = await mcp.call('batch', { operations: [{ command: name, input }] })
  return json.results?.[0] ?? json
}

const ownKeys = ({ store_revision, warnings, note_only, ...result }) => result

test.each(COMMANDS)('%s has examples that it accepts', (name, command) => {
  expect(command.examples.length).toBeGreaterThan(0)
  for (const example of command.examples) {
    const read = readExample(command, example)
    expect(read.name).toBe(name)
    if (!command.ask) parseInput(command, read.input)
  }
})

describe.each(COMMANDS.filter(isOffered))('%s', (name, command) => {
  test('gives the same result and folder from the command line, in a batch and over MCP', async () => {
    for (const example of command.examples) {
      const { argv, cwd, input } = readExample(command, example)
      const outcomes = []
      for (const call of [
        () => j.ok(argv, { cwd }),
        async () => (await j.ok(['batch', '-'], { stdin: [{ command: name, input }] })).results[0],
        () => overMcp(name, command, input),
      ]) {
        outcomes.push({ result: ownKeys(await call()), changes: command.kind === 'mutation' && takeChanges() })
      }
      expect(outcomes[1]).toEqual(outcomes[0])
      expect(outcomes[2]).toEqual(outcomes[0])
    }
    expect(takeChanges()).toEqual({})
  })

  test('words a problem alike in a batch and over MCP', async () => {
    const input = { ...readExample(command, command.examples[0]).input, no_such: 1 }
    const [inBatch, overTools] = [
      (await batch(j, [{ command: name, input }])).json,
      await overMcp(name, command, input),
    ]
    expect(inBatch.error.problems).toEqual([expect.stringMatching(/^operations\[0\]\.no_such: unknown field/)])
    expect(inBatch.error.problems[0]).toContain(overTools.error.problems[0])
  })
})

test.each(COMMANDS.filter(([, { kind }]) => kind === 'mutation'))(
  '%s changes nothing in a dry run or at a stale revision, and otherwise what the dry run said',
  async (_, command) => {
    const { argv, cwd } = readExample(command, command.examples[0])
    const { changes, store_revision } = await j.ok([...argv, '--dry-run'], { cwd })
    const stale = await j.run([...argv, '--expect-revision', `0${store_revision}`], { cwd })
    expect(stale.json.error.code).toBe('stale_revision')
    expect(takeChanges()).toEqual({})
    await j.ok([...argv, '--expect-revision', store_revision], { cwd })
    expect(Object.keys(takeChanges()).sort()).toEqual(changes.map(({ path }) => path).sort())
  },
)

test.each(COMMANDS.filter((entry) => !isOffered(entry)))('%s is refused in a batch', async (name) => {
  const { code, json } = await batch(j, [{ command: name }])
  expect([code, json.error.problems]).toEqual([2, [expect.stringContaining(`operations[0].command: "${name}" `)]])
})
