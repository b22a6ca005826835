import { cpSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LOGS } from '../../src/features/logs.ts'
import { VERSION } from '../../src/package.ts'
import { openJournal, tempDir } from '../support/journal.ts'
import { READINGS } from './tour.ts'

/** FUZZ_SEED and FUZZ_SCALE widen the search by hand. */
const seed = Number(process.env.FUZZ_SEED ?? 11)
const scale = Number(process.env.FUZZ_SCALE ?? 1)

const VALUES = [undefined, null, '', 'x', '2026-02-30', '__proto__', -1, 1e300, true, [], [null], {}]
const COMMANDS = [
  ...READINGS,
  'note context',
  'g report --dry-run',
  'audit weekly --dry-run',
  'feedback ingest --dry-run',
]

const fieldsOf = (value) =>
  Object.entries(value).flatMap(([key, inner]) => [
    [value, key],
    ...(inner && typeof inner === 'object' ? fieldsOf(inner) : []),
  ])

const damage = fc.record({ line: fc.nat(), field: fc.nat(), value: fc.constantFrom(...VALUES) })

test('a wrong value in any field of any log crashes no reader, and the log stays as it is', async () => {
  const crashes = []
  const answered = new Set()
  const rounds = fc.array(damage, { minLength: LOGS.length, maxLength: LOGS.length })
  for (const round of fc.sample(rounds, { seed, numRuns: 8 * scale, unbiased: true })) {
    const journal = openJournal(join(tempDir(), 'journal'), '2026-03-02T12:00:00Z')
    cpSync(join(import.meta.dirname, 'fixtures', VERSION, 'folder'), journal.root, { recursive: true })
    const written = round.flatMap(({ line, field, value }, at) => {
      const path = `data/${LOGS[at].name}.jsonl`
      if (!journal.exists(path)) return []
      const records = journal
        .read(path)
        .trim()
        .split('\n')
        .map((text) => JSON.parse(text))
      const fields = fieldsOf(records[line % records.length])
      const [holder, key] = fields[field % fields.length]
      holder[key] = value
      const text = records.map((record) => `${JSON.stringify(record)}\n`).join('')
      journal.write(path, text)
      return [[path, text]]
    })
    for (const command of COMMANDS) {
      const { code, stdout, stderr } = await journal.run(command.split(' '), { env: { ETRACE_DEBUG: '1' } })
      if (code === 0) answered.add(command)
      if (/"code": ?"internal"/.test(stdout + stderr)) crashes.push(`${command}: exit ${code}: ${stderr}`)
    }
    for (const [path, text] of written) expect(journal.read(path)).toBe(text)
  }
  expect([...new Set(crashes)]).toEqual([])
  expect(COMMANDS.filter((command) => command !== 'validate' && !answered.has(command))).toEqual([])
})
