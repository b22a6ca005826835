/** The two promises of a release. `PIN=1 npx vitest run test/contract` pins a new one; it never unpins. */
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { COMMAND_NAMES } from '../../src/engine/catalogue.ts'
import { LOGS } from '../../src/features/logs.ts'
import { VERSION } from '../../src/package.ts'
import { openJournal, tempDir } from '../support/journal.ts'
import { surfaceOf } from './surface.ts'
import { READINGS, tour } from './tour.ts'

const fixture = (...path) => join(fileURLToPath(new URL('fixtures', import.meta.url)), ...path)
const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {})
const writeJson = (path, value) => writeFileSync(path, `${JSON.stringify(value, null, 1)}\n`)
const factsOf = (surface) =>
  Object.entries(surface).flatMap(([name, kinds]) =>
    Object.entries(kinds).flatMap(([kind, facts]) =>
      [facts]
        .flat()
        .join(' ')
        .split(' ')
        .filter(Boolean)
        .map((fact) => `${name}|${kind}|${fact}`),
    ),
  )

const project = (path) => readFileSync(fixture('../../..', path), 'utf8')
const BREAKS = readJson(fixture('breaks.json'))

/** Exit codes and the order of words always count; a name does if the manual has it. */
function shownInManual(facts) {
  const pages = readdirSync(fixture('../../../docs')).filter((name) => name.endsWith('.md'))
  const words = new Set(
    ['README.md', ...pages.map((name) => `docs/${name}`)].flatMap((path) => project(path).match(/[\w-]+/g)),
  )
  return facts.filter((fact) => /\|(exits|words)\|/.test(fact) || words.has(fact.match(/[\w-]+/g).at(-1)))
}

/** A release's answers, with those that a break has changed. */
function promisedAnswers(release) {
  const answers = readJson(fixture(release, 'answers.json'))
  for (const [path, value] of BREAKS.flatMap((each) => Object.entries(each.answers?.[release] ?? {}))) {
    const steps = path.split('/')
    steps.slice(0, -1).reduce((inner, step) => inner[step], answers)[steps.at(-1)] = value
  }
  return answers
}

function openStored(release) {
  const journal = openJournal(join(tempDir(), 'journal'), '2026-03-02T12:00:00Z')
  cpSync(fixture(release, 'folder'), journal.root, { recursive: true })
  return journal
}

async function answersOf(journal) {
  const answers = {}
  for (const line of READINGS) {
    const { store_revision, ...result } = await journal.ok(line.split(' '))
    answers[line] = JSON.parse(JSON.stringify(result).replaceAll(journal.root, 'ROOT'))
  }
  return answers
}

async function pin(surface, folder) {
  const untoured = COMMAND_NAMES.filter((name) => surface[name].result.length === 0)
  expect(untoured.sort(), 'not on the tour').toEqual(['completion', 'mcp'])
  const unstored = LOGS.filter((log) => folder.records(log).length === 0).map(({ name }) => name)
  expect(unstored, 'not stored by the tour').toEqual([])
  const pinned = {}
  for (const [name, kind, fact] of [
    ...new Set([...factsOf(readJson(fixture('surface.json'))), ...shownInManual(factsOf(surface))]),
  ].map((line) => line.split('|'))) {
    pinned[name] = { ...pinned[name], [kind]: `${pinned[name]?.[kind] ?? ''} ${fact}`.trim() }
  }
  writeJson(fixture('surface.json'), pinned)
  if (!existsSync(fixture(VERSION))) {
    cpSync(folder.root, fixture(VERSION, 'folder'), {
      recursive: true,
      filter: (path) => !/\.etrace|\.gitignore/.test(path),
    })
    writeJson(fixture(VERSION, 'answers.json'), await answersOf(openStored(VERSION)))
  }
}

test('each break has its entry in the changelog', () => {
  const entries = project('CHANGELOG.md')
    .match(/^### Breaks[\s\S]*?(?=^#{2,3} )/gm)
    .join('')
    .replace(/\s+/g, ' ')
  expect(BREAKS.map(({ entry }) => entry).filter((entry) => !entries.includes(entry))).toEqual([])
})

test('no command, flag, input field, result key, exit code or MCP tool is taken away without a break', async () => {
  const { calls, folder } = await tour()
  const surface = await surfaceOf(calls)
  if (process.env.PIN) await pin(surface, folder)
  const [pinned, present] = [readJson(fixture('surface.json')), surface].map((facts) => new Set(factsOf(facts)))
  const isDemand = (fact) => fact.includes('|!')
  const parentOf = (fact) => fact.replace('|!', '|').replace(/(\[\])?\.?[^.|]*$/, '')
  const wasThere = (parent) =>
    pinned.has(parent) || (parent.endsWith('|') && [...pinned].some((fact) => fact.startsWith(parent)))
  // A field that once listed its values may come to take any.
  const takesAny = (field) => present.has(field) && ![...present].some((fact) => fact.startsWith(`${field}=`))
  const isKept = (fact) => present.has(fact) || (fact.includes('=') && takesAny(fact.split('=')[0]))

  expect([...pinned].filter((fact) => !isDemand(fact) && !isKept(fact)).sort(), 'taken away').toEqual(
    BREAKS.flatMap(({ gone = [] }) => gone).sort(),
  )
  expect(
    [...present].filter((fact) => !pinned.has(fact) && isDemand(fact) && wasThere(parentOf(fact))),
    'newly required',
  ).toEqual([])
  expect(existsSync(fixture(VERSION)), 'this release is pinned').toBe(true)
})

describe.each(readdirSync(fixture()).filter((name) => /^\d/.test(name)))('a folder that %s wrote', (release) => {
  test('opens whole, gives the same answers, and is left as it was', async () => {
    const journal = openStored(release)
    const before = journal.snapshot()
    expect(await answersOf(journal)).toMatchObject(promisedAnswers(release))
    expect(journal.snapshot()).toEqual(before)
  })

  test('can be carried on', async () => {
    const journal = openStored(release)
    expect((await journal.ok(['feedback', 'ingest'])).added).toEqual([])
    expect(
      (await journal.run(['note', 'write', 'today', 'headline', '-'], { stdin: 'One two three four five' })).code,
    ).toBe(2)
    expect(
      (await journal.ok(['note', 'write', 'today', 'headline', '-'], { stdin: 'A new headline' })).warnings,
    ).toBeUndefined()
    expect((await journal.ok(['validate'])).ok).toBe(true)
  })
})
