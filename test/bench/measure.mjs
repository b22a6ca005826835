// Times a command against `node -e 0`, turn and turn about, so that whatever slows the machine slows both.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { NOW } from './history.mjs'

const LEAST_BARE_RUNS = 5

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** Nothing is inherited but PATH: NODE_EXTRA_CA_CERTS would slow Node's own start, and flatter every ratio. */
export function createMeter(bin, scratch, defaultRounds) {
  const envOf = (root, more) => ({
    ...{ PATH: process.env.PATH, HOME: scratch, ETRACE_NOW: NOW },
    ...(root && { ETRACE_CONFIG: join(root, 'trace.toml') }),
    ...more,
  })

  function time([program, ...args], env, input) {
    const start = performance.now()
    const { status, stderr } = spawnSync(program, args, { env, input, cwd: scratch, maxBuffer: 2 ** 30 })
    if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited ${status}: ${stderr}`)
    return performance.now() - start
  }

  /**
   * `args` and `input` may be functions of the round, so that each write is a new one, and `before` runs untimed.
   * Round 0 fills the caches and round 1 measures memory; neither is timed, unless `rounds` is 0 and round 1 is all.
   * `program` runs in etrace's place, and a
   * `rival` (`{ bin, root }`) takes its turn after it.
   */
  return function ratio({ root, args, input, before, env, program, rival, rounds = defaultRounds }) {
    const value = (given, round) => (typeof given === 'function' ? given(round) : given)
    const memoryFile = join(scratch, 'peak-memory')
    function turn(round, command, folder) {
      before?.(round, folder)
      const given = value(input, round)
      const stdin = typeof given === 'object' ? JSON.stringify(given) : given
      return time([...command, ...value(args, round)], envOf(folder, { ...env, PEAK_MEMORY_FILE: memoryFile }), stdin)
    }
    const [bare, ours, theirs] = [[], [], []]
    for (let round = rounds > 0 ? 0 : 1; round < rounds + 2; round++) {
      const probe = round === 1 ? ['--require', fileURLToPath(new URL('peak-memory.cjs', import.meta.url))] : []
      ours.push(turn(round, program ?? [process.execPath, ...probe, bin], root))
      // A slow command has few rounds, and the time that it is divided by must not be left to chance.
      for (let count = 0; count < Math.ceil(LEAST_BARE_RUNS / (rounds || 1)); count++)
        bare.push(time([process.execPath, '-e', '0'], envOf()))
      if (rival) theirs.push(turn(round, [process.execPath, rival.bin], rival.root))
    }
    const [ms, nodeMs] = [median(ours.slice(-rounds)), median(bare)]
    return {
      ratio: ms / nodeMs,
      ...(!program && { megabytes: Number(readFileSync(memoryFile, 'utf8')) / 1024 }),
      ...(rival && { ofRival: ms / median(theirs.slice(-rounds)) }),
    }
  }
}
