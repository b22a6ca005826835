// Times a command against `node -e 0`, turn and turn about, so that whatever slows the machine slows both.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { NOW } from './history.mjs'

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** Nothing is inherited but PATH: NODE_EXTRA_CA_CERTS would slow Node's own start, and flatter every ratio. */
export function createMeter(bin, scratch, defaultRounds) {
  const envOf = (root, more) => ({
    ...{ PATH: process.env.PATH, HOME: scratch, ETRACE_NOW: NOW },
    ...(root && { ETRACE_CONFIG: join(root, 'trace.toml') }),
    ...more,
  })

  function time(args, env, input) {
    const start = performance.now()
    const { status, stderr } = spawnSync(process.execPath, args, { env, input, cwd: scratch, maxBuffer: 2 ** 30 })
    if (status !== 0) throw new Error(`${args.slice(1).join(' ')} exited ${status}: ${stderr}`)
    return performance.now() - start
  }

  /**
   * `args` and `input` may be functions of the round, so that each write is a new one, and `before` runs untimed.
   * Round 0 fills the caches and round 1 measures memory; neither is timed.
   */
  return function ratio({ root, args, input, before, env, rounds = defaultRounds }) {
    const value = (given, round) => (typeof given === 'function' ? given(round) : given)
    const memoryFile = join(scratch, 'peak-memory')
    const [bare, ours] = [[], []]
    for (let round = 0; round < rounds + 2; round++) {
      before?.(round)
      const given = value(input, round)
      const probe = round === 1 ? ['--require', fileURLToPath(new URL('peak-memory.cjs', import.meta.url))] : []
      const stdin = typeof given === 'object' ? JSON.stringify(given) : given
      bare.push(time(['-e', '0'], envOf()))
      ours.push(
        time([...probe, bin, ...value(args, round)], envOf(root, { ...env, PEAK_MEMORY_FILE: memoryFile }), stdin),
      )
    }
    const [ms, nodeMs] = [median(ours.slice(2)), median(bare.slice(2))]
    return { ratio: ms / nodeMs, ms, nodeMs, megabytes: Number(readFileSync(memoryFile, 'utf8')) / 1024 }
  }
}
