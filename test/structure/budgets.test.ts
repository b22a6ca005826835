import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { commands } from '../bench/commands.mjs'
import { NOW, writeHistory } from '../bench/history.mjs'
import { openJournal, tempDir } from '../support/journal.ts'
import { spawnEtrace } from '../support/spawn.ts'

const preload = fileURLToPath(new URL('../support/loaded.cjs', import.meta.url))
const inRound = (given, round) => (typeof given === 'function' ? given(round) : given)

async function cost(journal, { args, input }, round) {
  const { code, stderr } = await spawnEtrace(inRound(args, round), {
    env: journal.env(),
    stdin: inRound(input, round),
    preload,
  })
  expect(code, stderr).toBe(0)
  const threads = JSON.parse(`[${stderr.trim().split('\n')}]`)
  return {
    packages: threads.flatMap(({ packages }) => packages),
    logBytes: threads.reduce((sum, { logBytes }) => sum + logBytes, 0),
  }
}

// A day's view looks back on up to three anniversaries, so both histories have the same number.
const journals = [400, 720].map((days) => openJournal(writeHistory(tempDir(), days), NOW))

test.each(commands.filter(({ flat }) => flat))(
  '$name loads no library outside the bundle, and reads no more of a longer history',
  async (command) => {
    const [short, long] = await Promise.all(
      journals.map((journal) => cost(journal, command, 1).then(() => cost(journal, command, 2))),
    )
    expect(long.packages).toEqual([])
    expect(long.logBytes).toBeLessThanOrEqual(short.logBytes * 1.2)
  },
)

test('the measure sees both: checkpoint loads git alone, and validate reads every log', async () => {
  const [short, long] = await Promise.all(journals.map((journal) => cost(journal, { args: ['validate'] })))
  expect(long.logBytes).toBeGreaterThan(short.logBytes * 1.7)
  const { packages } = await cost(journals[0], { args: ['checkpoint'] })
  expect(packages).toContain('simple-git')
  expect(packages.filter((name) => /mail|imap|notion|openai|anthropic|modelcontext/.test(name))).toEqual([])
})
