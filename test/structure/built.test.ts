// The build cuts the source into parts and bundles its libraries. Most other tests run the source itself.
import { execFileSync } from 'node:child_process'
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { check } from '../../src/core/problems.ts'
import { COMMAND_NAMES } from '../../src/engine/catalogue.ts'
import * as schemas from '../../src/store/settings/preset-schemas.ts'
import { startModel } from '../ai/server.ts'
import { BIN, newJournal, tempDir } from '../support/journal.ts'
import { spawnEtrace } from '../support/spawn.ts'

const PACKAGE = join(dirname(BIN), '..')

test('the built command describes every command as the source does', async () => {
  const journal = await newJournal()
  const { json } = await spawnEtrace(['docs', 'schema', ...COMMAND_NAMES], { env: journal.env() })
  expect(json).toEqual(await journal.ok(['docs', 'schema', ...COMMAND_NAMES]))
})

test('the built command writes the page that the source does', async () => {
  const journal = await newJournal({ demo: true })
  const [built, source] = [join(tempDir(), 'a.html'), join(tempDir(), 'a.html')]
  const { stderr } = await spawnEtrace(['review', '--html', built], { env: journal.env() })
  await journal.ok(['review', '--html', source])
  expect(stderr).toBe('')
  expect(readFileSync(built, 'utf8')).toBe(readFileSync(source, 'utf8'))
})

test.each(['openai', 'anthropic'])('the bundled %s client calls a tool', async (provider) => {
  const journal = await newJournal()
  await journal.ok(['note', 'add', 'A walk.'])
  const write = { name: 'note_write', input: { date: 'today', block: 'headline', text: 'By the river' } }
  await startModel(journal, provider, [{ calls: [write] }, { text: 'Done.' }])
  const { json } = await spawnEtrace(['run', 'daily'], { env: journal.env() })
  expect(json).toMatchObject({ done: true, final: 'Done.' })
})

test.each([
  ['cut short', (code) => code.subarray(0, code.length >> 1)],
  ['damaged', (code) => code.map((byte, at) => (at > 5000 && at % 97 === 0 ? byte ^ 0x55 : byte))],
  ['empty', () => ''],
])('a code cache that is %s changes no result, and is written again', async (_, spoil) => {
  const [copy, journal] = [tempDir(), await newJournal()]
  cpSync(dirname(BIN), join(copy, 'dist'), { recursive: true, filter: (path) => !/vendor|types/.test(path) })
  for (const name of ['presets', 'package.json']) symlinkSync(join(PACKAGE, name), join(copy, name))
  const name = readdirSync(join(copy, 'dist')).find((file) => file.includes(process.versions.v8))
  const spoilt = Buffer.from(spoil(readFileSync(join(copy, 'dist', name))))
  writeFileSync(join(copy, 'dist', name), spoilt)
  const expected = await journal.ok(['note', 'show'])
  for (const _ of ['spoilt', 'mended']) {
    const printed = execFileSync(process.execPath, [join(copy, 'dist/etrace.cjs'), 'note', 'show'], {
      env: journal.env(),
    })
    expect(JSON.parse(printed)).toEqual(expected)
  }
  expect(readFileSync(join(copy, 'dist', name)).equals(spoilt)).toBe(false)
})

test.each(readdirSync(join(PACKAGE, 'presets')))(
  'the preset %s, which is read unchecked, is as its schemas give it',
  (name) => {
    const { padFile, xpFile, gFile, rulesFile, templatesFile } = schemas
    const files = { pad: padFile, xp: xpFile, g: gFile, rules: rulesFile, question_templates: templatesFile }
    for (const [file, schema] of Object.entries(files)) {
      const given = JSON.parse(readFileSync(join(PACKAGE, 'presets', name, `${file}.json`), 'utf8'))
      const outcome = check(schema(), given)
      expect(outcome.problems).toBeUndefined()
      expect(given).toMatchObject(outcome.value)
    }
  },
)
