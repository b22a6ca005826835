import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { asset } from '../../src/package.ts'
import { fencesIn } from '../agents/examples.ts'
import { baseEnv, openJournal, tempDir } from '../support/journal.ts'
import { follow } from './reader.ts'
import { SCENES } from './scenes.ts'
import { SCENES_WITH_STAND_INS } from './stand-ins.ts'

const PAGES = readdirSync(asset('docs')).flatMap((name) => /^(.*)\.md$/.exec(name)?.[1] ?? [])
const textOf = (page) => readFileSync(asset(page === 'README' ? 'README.md' : `docs/${page}.md`), 'utf8')

const hasExamples = (page) =>
  /^(\w*\$ )?etrace\b/m.test(
    fencesIn(textOf(page))
      .map(({ body }) => body)
      .join(''),
  )

test.each(['README', ...PAGES].filter(hasExamples))('every example in %s runs, and does what the page says', (page) =>
  follow(textOf(page), SCENES[page] ?? SCENES_WITH_STAND_INS[page] ?? {}),
)

test("the library's example runs as a program that imports the package", async () => {
  const journal = openJournal(join(tempDir(), 'existence-trace-data'))
  const home = join(journal.root, '..')
  await journal.ok(['init', journal.root, '--timezone', 'UTC'])
  mkdirSync(join(home, 'node_modules'))
  symlinkSync(asset('.'), join(home, 'node_modules/etrace'))
  const program = `${fencesIn(textOf('library'))[0].body}console.log(date, changes[0].diff)`
  const options = { cwd: home, env: { ...baseEnv(), HOME: home }, encoding: 'utf8' }
  const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', program], options)
  expect(stdout, stderr).toMatch(/^2026-03-15 .*A walk/s)
  expect(journal.records('pad')).toMatchObject([{ point: { P: 4 } }])
  expect(journal.read('journal/2026-03-15.md')).not.toContain('A walk')
})
