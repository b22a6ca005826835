import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { spawnEtrace } from '../support/spawn.ts'

const preload = fileURLToPath(new URL('../support/faults.cjs', import.meta.url))
const point = (slot) => ({ date: '2026-03-15', slot, P: 4, A: 2, D: 3, provenance: 'self_report' })
const tracked = (journal) =>
  Object.entries(journal.snapshot()).filter(([path]) => !/^\.etrace\/|\.tmp-|\.etrace\.lock/.test(path))

/** One `pad add` appends to two logs, replaces a chart and edits a note. */
async function prepared() {
  const journal = await newJournal()
  await journal.ok(['note', 'add', 'My own words.'])
  await journal.ok(['pad', 'add', '-'], { stdin: [point('morning')] })
  const add = (copy, fault) =>
    spawnEtrace(['pad', 'add', '-'], {
      env: { ...copy.env(), FAULT: fault },
      stdin: [point('noon'), point('evening')],
      preload,
    })
  const whole = journal.copy()
  const steps = Number(/steps=(\d+)/.exec((await add(whole, '0:kill')).stderr)[1])
  return { journal, add, steps, none: tracked(journal), all: tracked(whole) }
}

describe('a commit that is stopped at each of its steps', () => {
  test('by a kill is found whole or not at all by the next command', async () => {
    const { journal, add, steps, none, all } = await prepared()
    const outcomes = []
    for (let step = 1; step <= steps; step++) {
      const copy = journal.copy()
      expect((await add(copy, `${step}:kill`)).signal).toBe('SIGKILL')
      const { readings } = await copy.ok(['pad', 'list'])
      expect(tracked(copy), `step ${step}`).toEqual(readings.length === 1 ? none : all)
      outcomes.push(readings.length)
      await copy.ok(['note', 'add', 'The next write needs no help.'])
    }
    expect(outcomes.join('')).toMatch(/^1+3+$/)
  })

  test('by a full disk leaves the folder as it was, or says that the next command finishes it', async () => {
    const { journal, add, steps, none, all } = await prepared()
    const codes = new Set()
    for (let step = 1; step <= steps; step++) {
      const copy = journal.copy()
      const { code, json } = await add(copy, `${step}:ENOSPC:always`)
      codes.add(json.error?.code)
      expect(code).toBe(json.error ? 1 : 0)
      if (json.error?.code === 'io') expect(copy.snapshot(), `step ${step}`).toEqual(journal.snapshot())
      if (json.error?.code === 'commit_pending') expect(json.error.problems[0]).toContain('Do not repeat it')
      await copy.ok(['pad', 'list'])
      expect(tracked(copy), `step ${step}`).toEqual(json.error?.code === 'io' ? none : all)
    }
    expect(codes).toEqual(new Set(['io', 'commit_pending', undefined]))
  })
})
