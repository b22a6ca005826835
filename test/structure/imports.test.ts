import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { COMMAND_NAMES, loadCommand } from '../../src/engine/catalogue.ts'

/** All that `src/` holds. Each imports only from itself and from those before it. */
const ORDER = [
  ...['core', 'document', 'journal', 'features'],
  ...['package.ts', 'store', 'adapters', 'terminal', 'services', 'views', 'commands', 'engine', 'front'],
  ...['index.ts', 'bin.ts'],
]
const PURE = ORDER.slice(0, ORDER.indexOf('package.ts'))

const src = fileURLToPath(new URL('../../src/', import.meta.url))
const sources = new Map(
  readdirSync(src, { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => [path.replaceAll('\\', '/'), readFileSync(src + path, 'utf8')]),
)
const files = [...sources.keys()]
const layerOf = (file) => file.split('/')[0]

const specifiersIn = (text) =>
  Array.from(text.matchAll(/(?:\bfrom |\bimport ?\(?\s*|\brequire\()'([^'\n]+)'/g), ([, specifier]) => specifier)

const imports = new Map(
  files.map((file) => [
    file,
    specifiersIn(sources.get(file))
      .filter((specifier) => /^\..*\.ts$/.test(specifier))
      .map((specifier) => posix.join(posix.dirname(file), specifier)),
  ]),
)

function circlesIn(graph) {
  const [circles, cleared] = [[], new Set()]
  const visit = (file, trail) => {
    if (trail.includes(file)) return circles.push([...trail.slice(trail.indexOf(file)), file].join(' > '))
    if (cleared.has(file)) return
    for (const next of graph.get(file)) visit(next, [...trail, file])
    cleared.add(file)
  }
  for (const file of graph.keys()) visit(file, [])
  return circles
}

test('every kind of import counts, and a circle is found', () => {
  const text = `import type { A } from 'a'\nexport { b } from 'b'\nimport 'c'\nawait import('d')\nlet e: import('e').E`
  expect(specifiersIn(text)).toEqual(['a', 'b', 'c', 'd', 'e'])
  expect(circlesIn(new Map(Object.entries({ a: ['b'], b: ['c'], c: ['b'] })))).toEqual(['b > c > b'])
})

test('the order names every folder', () => {
  expect([...new Set(files.map(layerOf))].sort()).toEqual(ORDER.toSorted())
})

test('imports run one way', () => {
  const rank = (file) => ORDER.indexOf(layerOf(file))
  const backward = [...imports].flatMap(([file, targets]) =>
    targets.filter((target) => rank(target) > rank(file)).map((target) => `${file} > ${target}`),
  )
  expect(backward).toEqual([])
})

test('no module imports itself, however indirectly', () => {
  expect(circlesIn(imports)).toEqual([])
})

test('the pure layers reach no file, process or wall clock', () => {
  const isImpure = (text) =>
    specifiersIn(text).some((name) => /^node:(?!crypto$|path$|util$|stream$)/.test(name)) ||
    /\bprocess\.\w|\bDate\.now\(|new Date\(\)/.test(text)
  expect(files.filter((file) => PURE.includes(layerOf(file)) && isImpure(sources.get(file)))).toEqual([])
})

test('commands/ holds a file for each command, at the path of its words, and the type that they share', async () => {
  const pathOf = (name) => `commands/${name.replace(' ', '/')}.ts`
  expect(files.filter((file) => layerOf(file) === 'commands').sort()).toEqual(
    [...COMMAND_NAMES, 'home', 'declaration'].map(pathOf).sort(),
  )
  for (const name of COMMAND_NAMES) {
    expect((await import(src + pathOf(name))).default, name).toBe(await loadCommand(name))
  }
})

/** Each of these writes back what it reads, compares it with the audience's view, or moves files whole. */
const MAY_READ_WHOLE = [
  /^commands\/(undo|note\/(forget|merge-copies))\./,
  /^journal\//,
  /^(store\/|services\/context|engine\/(execute|agent\/operations)|front\/(library|cli\/main))/,
  /^services\/(edit-note|outreach\/replies)/,
  /^features\/(batch\/stored-words|ratings\/(ratings|remarks|typed)|rewrite\/stage|notion\/page|rules\/rules|schedule\/reminder|mood\/(pad|draw|typed-mood)|amend\/\w+|g\/g|memory\/(keep|seen|summaries)|xp\/xp)\./,
  /^features\/care\/(flags|offer|quiet-days|outside)\./,
  /^features\/loop\/(decide|enforce|feedback-log|links|outreach|quotes|relay|say)\./,
  /^commands\/(pad\/(add|log|remove)|g\/predict|xp\/score|track\/(event|score)|feedback\/ingest|rules\/retire)\./,
  /^commands\/note\/(add|list|read-ratings|resolve|search)\./,
  /^commands\/(batch|checkpoint|export|import|init|review|validate)\./,
]

test('only the listed files get past the gate', () => {
  const PAST =
    /\b(?:tx|folder|journal)\.whole\b|\{ whole(?:: tx)?(?:, \w+)? \}: (?:Journal|Transaction)|readAs\(|(?:reads|audience): 'owner'/
  const past = files.filter((file) => PAST.test(sources.get(file)))
  expect(past).toContain('features/loop/decide.ts')
  expect(past.filter((file) => !MAY_READ_WHOLE.some((pattern) => pattern.test(file)))).toEqual([])
})
