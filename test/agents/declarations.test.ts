/** What holds for every command, whoever calls it. */
import { applyPatch } from 'diff'
import stringWidth from 'string-width'
import { afterAll, afterEach, describe, expect, test } from 'vitest'
import { writes } from '../../src/commands/declaration.ts'
import home from '../../src/commands/home.ts'
import { COMMAND_NAMES, loadCommand } from '../../src/engine/catalogue.ts'
import { parseInput } from '../../src/engine/execute.ts'
import { createOutput } from '../../src/front/cli/output.ts'
import { startModel } from '../ai/server.ts'
import { connect } from './client.ts'
import { batch } from './operations.ts'
import { filesIn, j, readExample, takeChanges, untouched } from './workbench.ts'

const COMMANDS = await Promise.all(COMMAND_NAMES.map(async (name) => [name, await loadCommand(name)]))
/** `mcp` has no view, and the other two need a service, which a test of their own gives them. */
const NOT_RUN = ['mcp', 'ai test', 'ai models']
/** Their real runs need a service, and are tested against stand-ins in their own suites. */
const ONLY_DRY = ['notion push', 'run']
const isOffered = ([, command]) => command.kind !== 'action' && command.access === 'agent'

const mcp = await connect(j)
const tools = (await mcp.client.listTools()).tools.map(({ name }) => name)
afterAll(() => mcp.close())
afterEach(({ task }) => void (task.result.state === 'fail' && takeChanges()))

/** Without git's files and this machine's own, which a dry run does not list. A staged edit is listed. */
const kept = (files) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !/^(\.etrace\/(?!state\/edits)|\.git\/)/.test(path)))

/** Some records rightly say whether the person or an agent made them, so the three ways are compared for one caller. */
const env = { ETRACE_AS: 'agent' }

function expectViewToFit(command, result) {
  for (const columns of [40, 120])
    for (const LANG of ['C', 'en_US.UTF-8']) {
      let text = ''
      const stdout = { isTerminal: true, columns, write: (more) => (text += more) }
      createOutput({ stdout, env: { LANG, NO_COLOR: '1' } }, {}).view(result, command)
      const lines = text.split('\n')
      expect(text).toMatch(/\w/)
      expect.soft(lines.filter((line) => line.length > columns / 2 && stringWidth(line) > columns)).toEqual([])
      if (LANG === 'C' && result.language !== 'zh') expect.soft(lines.filter((line) => /[^ -~]/.test(line))).toEqual([])
    }
}

const decoded = (latin1 = '') => Buffer.from(latin1, 'latin1').toString()

function expectAsPredicted(changes, before, after) {
  expect(Object.keys(after).sort()).toEqual(changes.map(({ path }) => path).sort())
  for (const { path, action, diff, records, bytes } of changes) {
    const [was, is] = [decoded(before[path]), decoded(after[path])]
    if (action === 'remove') expect(after[path]).toBeUndefined()
    if (diff) expect(applyPatch(was, `${diff}\n`)).toBe(is)
    if (bytes !== undefined) expect(after[path]).toHaveLength(bytes)
    if (!records) continue
    expect(is.startsWith(was)).toBe(true)
    expect(
      is
        .slice(was.length)
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject(records)
  }
}

/** Worked out here, and not by the guard that is under test. */
const personsLines = (note) =>
  note
    .split(/^(?=<!-- trace:)/m)
    .flatMap((block) => (block.startsWith('<!-- trace:ai:') ? [] : block.split('\n').filter(Boolean)))

function expectWordsKept(command, after) {
  for (const path of Object.keys(after).filter((path) => path.startsWith('journal/') && path in untouched)) {
    const [was, is] = [untouched[path], after[path]].map(personsLines)
    const mayAdd = command.personsText || command.kind === 'action'
    expect(mayAdd ? is.filter((line) => was.includes(line)) : is).toEqual(was)
  }
}

async function overMcp(name, command, input) {
  if (tools.includes(name.replace(' ', '_'))) return (await mcp.call(name.replace(' ', '_'), input)).json
  if (command.kind === 'query') return (await mcp.call('read', { command: name, input })).json
  const { json } = await mcp.call('batch', { operations: [{ command: name, input }] })
  return json.results?.[0] ?? json
}

const ownKeys = ({ store_revision, warnings, note_only, withheld, ...result }) => result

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
        () => j.ok(argv, { cwd, env }),
        async () => (await j.ok(['batch', '-'], { stdin: [{ command: name, input }], env })).results[0],
        () => overMcp(name, command, input),
      ]) {
        outcomes.push({
          result: ownKeys(await call()),
          changes: command.kind === 'mutation' && kept(takeChanges()),
        })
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

const STALE = `0${(await j.ok(['rules', 'list'])).store_revision}`
const examplesWhere = (wanted) =>
  COMMANDS.filter(([name, command]) => !NOT_RUN.includes(name) && wanted(command)).flatMap(([, command]) =>
    command.examples.map((example) => [example, command]),
  )

test.each(examplesWhere((command) => !writes(command)))('%s works, and its view fits', async (example, command) => {
  const { name, argv, cwd } = readExample(command, example)
  const { code, json } = await j.run(argv, { cwd })
  // The demo has no agent, which `schedule check` is there to find.
  expect([code, json?.error]).toEqual([name === 'schedule check' ? 1 : 0, undefined])
  if (json) expectViewToFit(command, json)
  // An export is remembered in this machine's state.
  takeChanges()
})

test.each(examplesWhere(writes))(
  '%s writes nothing in a dry run or at a stale revision, then what the dry run said, and keeps the words',
  async (example, command) => {
    const { name, argv, cwd, input } = readExample(command, example.replace(' --dry-run', ''))
    if (name === 'ai set') argv.push('--no-test')
    const around = filesIn(cwd)
    const preview = await j.ok([...argv, '--dry-run', '--show-private'], { cwd })
    expectViewToFit(command, preview)
    const onlyDry = ONLY_DRY.includes(name) ? ['--dry-run'] : []
    const stale = await j.run([...argv, ...onlyDry, '--expect-revision', STALE], { cwd })
    expect([stale.code, stale.json.error?.code]).toEqual([2, 'stale_revision'])
    expect([takeChanges(), filesIn(cwd)]).toEqual([{}, around])
    if (onlyDry.length > 0) return

    const pinned = preview.store_revision && name !== 'init' ? ['--expect-revision', preview.store_revision] : []
    const result = await j.ok([...argv, ...pinned], { cwd })
    const after = kept(takeChanges())
    if (name === 'init') expectAsPredicted(preview.changes, {}, kept(filesIn(`${cwd}/${input.dir}`)))
    else expectAsPredicted(preview.changes, untouched, after)
    if (name === 'schedule')
      expect(Object.keys(filesIn(cwd)).map((path) => `${cwd}/${path}`)).toEqual(preview.files.sort())
    expectWordsKept(command, after)
    expectViewToFit(command, result)
  },
)

test.each(['ai test', 'ai models'])('the view of %s fits', async (name) => {
  await startModel(j, 'openai')
  const { json } = await j.run(name.split(' '))
  takeChanges()
  expectViewToFit(await loadCommand(name), json)
})

test('the home screen fits', async () => expectViewToFit(home, await j.ok(['--json'])))

test.each(COMMANDS.filter((entry) => !isOffered(entry)))('%s is refused in a batch', async (name) => {
  const { code, json } = await batch(j, [{ command: name }])
  expect([code, json.error.problems]).toEqual([2, [expect.stringContaining(`operations[0].command: "${name}" `)]])
})
