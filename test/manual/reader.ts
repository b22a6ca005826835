/** Follows a page of the manual as its reader would, in a home folder of their own. */
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse, stringify } from 'smol-toml'
import { expect } from 'vitest'
import { fencesIn, wordsOf } from '../agents/examples.ts'
import { etrace, newJournal, openJournal, tempDir } from '../support/journal.ts'

/** An example gives a value of an earlier result by one of these words. */
const STAND_INS = { REVISION: 'store_revision', EDIT_ID: 'edit_id' }
const EXAMPLE = /^(?:(\w*)\$ )?etrace\b ?(.*)\n((?:(?!\w*\$ |etrace\b).*\n)*)/gm
const squeezed = (text) => text.replace(/\s+/g, ' ').trim()

/** A fence whose info names a file is saved; one of the journal's settings files gains its keys. */
function save({ home, journal, accounts }, name, body) {
  const path = name.startsWith('trace.') ? join(journal.root, name) : join(home, name.replace('~', ''))
  const before = existsSync(path) ? readFileSync(path, 'utf8') : ''
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(
    path,
    name.endsWith('.toml') ? stringify({ ...parse(before), ...parse(body), ...accounts[name] }) : body,
  )
}

/** The reader's home, with the demo as their journal unless the page begins with none. */
async function newDesk({ fresh }) {
  const home = tempDir()
  const journal = openJournal(join(home, 'existence-trace-data'))
  if (!fresh) cpSync((await newJournal({ demo: true })).root, journal.root, { recursive: true })
  const homes = { server: tempDir() }
  const desk = {
    home,
    journal,
    env: {},
    /** The words that stand for one of the page's, such as an address. */
    swaps: {},
    /** What a saved file needs to reach a stand-in. */
    accounts: {},
    files: openJournal(home),
    async run(argv, { machine, terminal } = {}) {
      const HOME = homes[machine] ?? home
      const words = argv.map((word) => word.replace(/^~/, HOME))
      const { code, json, stdout, stderr } = await etrace(words, { env: { HOME, ...desk.env }, terminal })
      expect(code, `etrace ${argv.join(' ')}: ${stderr}`).toBe(0)
      return json ?? stdout
    },
  }
  return desk
}

/**
 * Runs every `etrace` line. Lines that the page shows below one must be in its view. Any other needs a claim, under the
 * words that it starts with: an object that its result must match, or a function of the result and the desk.
 */
export async function follow(markdown, scene) {
  const desk = await newDesk(scene)
  await scene.prepare?.(desk)
  const claims = scene.claims ?? {}
  const unused = new Set(Object.keys(claims))
  const known = {}
  for (const { info, body } of fencesIn(markdown)) {
    const file = /^\w+ (\S+\.\w+)$/.exec(info)?.[1]
    if (file) save(desk, file, body)
    if (info !== 'sh' && info !== 'console') continue
    for (const [, machine, line, below] of body.matchAll(EXAMPLE)) {
      const words = wordsOf(line)
      const argv = words.flatMap((word) => desk.swaps[word] ?? known[STAND_INS[word]] ?? word)
      const shown = info === 'console' ? below.split('\n').filter(Boolean) : []
      if (shown.length > 0) {
        const view = squeezed(await desk.run(argv, { machine, terminal: 100 }))
        for (const each of shown) expect(view, line).toContain(squeezed(each))
        continue
      }
      const [key] = Object.keys(claims)
        .filter((start) => `${words.join(' ')} `.startsWith(`${start} `))
        .sort((a, b) => b.length - a.length)
      expect(key, `a claim for "etrace ${line}"`).toBeDefined()
      unused.delete(key)
      const result = await desk.run(argv, { machine })
      Object.assign(known, typeof result === 'object' && result)
      if (typeof claims[key] === 'function') await claims[key](result, desk)
      else expect(result, line).toMatchObject(claims[key])
    }
  }
  expect([...unused], 'claims without an example').toEqual([])
  await scene.finally?.(desk, markdown)
}
