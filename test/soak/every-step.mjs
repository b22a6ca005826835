// Kills `undo` and `note forget` at each of their changes to the disk. What the next call finds is whole, or not at all.
import assert from 'node:assert/strict'
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'

const SECRET = 'I met Zanzibar'
const NOW = '2025-12-31T20:00:00Z'
const CALLS = [
  { args: ['undo'], log: 'undone' },
  { args: ['note', 'forget', SECRET, '--yes'], log: 'forgotten' },
]

const filesOf = (root) =>
  readdirSync(root, { recursive: true })
    .sort()
    .filter((path) => statSync(join(root, path)).isFile())
    .map((path) => [path, readFileSync(join(root, path), 'latin1')])
/** An erasure's record has a random salt. */
const journalOf = (root) => filesOf(root).filter(([path]) => !/\.etrace|\.tmp-|forgotten/.test(path))

/** Returns the number of kills, and leaves no folder at `root`. */
export async function killAtEveryStep(root, etrace, unaided) {
  const start = `${root}-start`
  await unaided([['init', '--dir', root, '--timezone', 'UTC']], NOW)
  await unaided([['note', 'add', `Rain. ${SECRET}.`]], NOW)
  await unaided([['pad', 'log', '2', '--note', SECRET]], NOW)
  cpSync(root, start, { recursive: true })
  const none = journalOf(root)
  const run = (args, step) => {
    rmSync(root, { recursive: true })
    cpSync(start, root, { recursive: true })
    return etrace([args], NOW, { fault: `${step}:kill` })
  }
  let kills = 0
  for (const { args, log } of CALLS) {
    const steps = Number(/steps=(\d+)/.exec((await run(args, 0)).stderr)[1])
    const all = journalOf(root)
    let outcomes = ''
    for (let step = 1; step <= steps; step++) {
      const where = `${args.join(' ')}, killed at step ${step}`
      kills += Number((await run(args, step)).signal === 'SIGKILL')
      await unaided([['validate']], NOW)
      const isDone = existsSync(join(root, `data/${log}.jsonl`))
      assert.deepEqual(journalOf(root), isDone ? all : none, where)
      if (isDone && log === 'forgotten') assert.doesNotMatch(filesOf(root).join(), /Zanzibar/, where)
      outcomes += Number(isDone)
    }
    assert.match(outcomes, /^0+1+$/)
  }
  for (const folder of [root, start]) rmSync(folder, { recursive: true })
  return kills
}
