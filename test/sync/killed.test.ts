// A process for each step takes a while, so this runs when SYNC_SEEDS is set, as in CI.
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { spawnEtrace } from '../support/spawn.ts'

const preload = fileURLToPath(new URL('../support/faults.cjs', import.meta.url))
const SECRET = 'I met Zanzibar'
const files = (journal) =>
  Object.entries(journal.snapshot()).filter(([path]) => !/^\.etrace\/|\.tmp-|\.etrace\.lock|forgotten/.test(path))

test.skipIf(!process.env.SYNC_SEEDS).each([
  ['undo', ['undo']],
  ['note forget', ['note', 'forget', SECRET, '--yes']],
])(
  '%s, killed at each of its steps, is found whole or not at all',
  async (name, args) => {
    const journal = await newJournal()
    await journal.ok(['note', 'add', `Rain. ${SECRET}.`])
    await journal.ok(['pad', 'log', '2', '--note', SECRET])
    const run = (copy, step) => spawnEtrace(args, { env: { ...copy.env(), FAULT: `${step}:kill` }, preload })
    const whole = journal.copy()
    const steps = Number(/steps=(\d+)/.exec((await run(whole, 0)).stderr)[1])
    const [none, all] = [files(journal), files(whole)]
    let outcomes = ''
    for (let step = 1; step <= steps; step++) {
      const copy = journal.copy()
      await run(copy, step)
      await copy.ok(['validate'])
      const isDone = copy.exists(name === 'undo' ? 'data/undone.jsonl' : 'data/forgotten.jsonl')
      expect(files(copy), `step ${step}`).toEqual(isDone ? all : none)
      if (isDone && name !== 'undo') expect(JSON.stringify(copy.snapshot()), `step ${step}`).not.toContain('Zanzibar')
      outcomes += Number(isDone)
    }
    expect(outcomes).toMatch(/^0+1+$/)
  },
  240_000,
)
