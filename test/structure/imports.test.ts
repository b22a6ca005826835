import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { COMMAND_NAMES, loadCommand } from '../../src/engine/catalogue.ts'

const src = fileURLToPath(new URL('../../src', import.meta.url))
const files = readdirSync(src, { recursive: true }).filter((path) => path.endsWith('.ts'))

/** The modules that each one needs in order to load. An import of types alone loads nothing. */
const imports = new Map(
  files.map((file) => {
    const statements = readFileSync(join(src, file), 'utf8').matchAll(
      /^(?:import|export) (?!type )[^'=]*?from '(\.[^']*\.ts)'/gm,
    )
    return [file, [...statements].map(([, path]) => join(dirname(file), path))]
  }),
)

test('no module imports itself, however indirectly', () => {
  const cleared = new Set()
  const visit = (file, trail) => {
    expect(trail, `a cycle through ${file}`).not.toContain(file)
    if (cleared.has(file)) return
    for (const next of imports.get(file)) visit(next, [...trail, file])
    cleared.add(file)
  }
  for (const file of files) visit(file, [])
})

const RULES = ['core', 'document', 'journal', 'features']

test.each([
  ['core', ['core']],
  ['features', RULES],
  ['store', [...RULES, 'store', 'package.ts']],
  ['adapters', [...RULES, 'store', 'adapters', 'package.ts']],
])('%s imports only from %j', (layer, allowed) => {
  const edges = [...imports].flatMap(([file, targets]) => targets.map((target) => [file, target]))
  const own = edges.filter(([file]) => file.startsWith(`${layer}/`))
  expect(own.length).toBeGreaterThan(0)
  expect(own.filter(([, target]) => !allowed.includes(target.split('/')[0]))).toEqual([])
})

test("a command's words are the path of its file", async () => {
  for (const name of COMMAND_NAMES) {
    const declared = await import(join(src, 'commands', `${name.replace(' ', '/')}.ts`))
    expect(declared.default, name).toBe(await loadCommand(name))
  }
}, 60_000)
