import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { generateX25519Identity, identityToRecipient } from 'age-encryption'
import { expect, test } from 'vitest'
import { newJournal, tempDir } from '../support/journal.ts'
import { fileOf } from './support.ts'

async function exported(j) {
  const { path } = await j.ok(['export', '--out', join(tempDir(), 'a.json')])
  return { path, ...JSON.parse(readFileSync(path, 'utf8')) }
}

async function journal() {
  const j = await newJournal()
  j.write('journal/2026-03-10.md', 'Quince ![[a b.png]] [scan](../Scans/c%20d.pdf)\n')
  j.write('journal/2026-03-10 2.md', 'From the phone\n')
  j.write('data/pad 2.jsonl', '{}\n')
  for (const path of ['Media/a b.png', 'Scans/c d.pdf', 'Media/unlinked.png', 'Work/plan.md']) j.write(path, path)
  j.append('trace.toml', 'mood_field = "feeling"\nmood_scale = "0-9"\n[trackers.run]\nunit = "km"\n')
  return j
}

test('a backup holds conflict copies, linked media and how the notes are read, and restores to itself', async () => {
  const { path, ...backup } = await exported(await journal())
  expect(backup.files.map((file) => file.path).filter((file) => !file.startsWith('presets/'))).toEqual([
    'Media/a b.png',
    'Scans/c d.pdf',
    'data/pad 2.jsonl',
    'data/rules.json',
    'recovered/journal-2026-03-10 2.md',
  ])
  const fresh = await newJournal({ now: '2026-04-01T12:00:00Z' })
  expect(await fresh.ok(['import', path])).not.toHaveProperty('warnings')
  expect(await exported(fresh)).toEqual({ ...backup, path: expect.any(String), exported_at: expect.any(String) })
})

test("a new journal takes the person's own mood words and other choices, and is told of another language", async () => {
  const j = await newJournal()
  j.write('journal/2026-03-10.md', '---\nmood: wistful\n---\nA day\n')
  j.write('trace.toml', `mood_field = "mood"\n${j.read('trace.toml').replace('language = "en"', 'language = "zh"')}`)
  const chosen = { 'mood_words.wistful': '2', 'care.contact': 'Mia', 'reminder.at': '21:00', 'tasks.g': 'false' }
  for (const setting of Object.entries(chosen)) await j.ok(['config', 'set', ...setting])
  const { path, settings } = await exported(j)
  expect(settings).toMatchObject({ care: { contact: 'Mia' }, reminder: { at: '21:00' }, tasks: { g: [] } })
  const fresh = await newJournal()
  expect((await fresh.ok(['import', path])).warnings).toEqual([expect.stringContaining('language = "zh"')])
  expect((await exported(fresh)).settings).toEqual({ ...settings, language: 'en' })
  expect((await fresh.ok(['review'])).mood.self_report).toMatchObject({ days: 1, P: 2 })
})

test("a note that holds only the person's template is not added to itself", async () => {
  const j = await newJournal()
  for (const path of ['Template.md', 'journal/2026-03-10.md']) j.write(path, '## Notes\n\nWhat went well?\n')
  j.write('trace.toml', `template_file = "Template.md"\n${j.read('trace.toml')}`)
  expect((await j.ok(['import', (await exported(j)).path])).added).toBe(0)
})

test('a note that iCloud has evicted is named', async () => {
  const j = await newJournal()
  j.write('journal/.2026-03-10.md.icloud', '')
  expect((await j.ok(['export', '--out', join(tempDir(), 'a.json')])).warnings.join()).toContain('2026-03-10')
})

test('an encrypted backup restores with its key, and a wrong key or a cut file changes nothing', async () => {
  const [j, fresh, key] = [await journal(), await newJournal(), await generateX25519Identity()]
  const { path } = await j.ok(['export', join(tempDir(), 'a.age'), '--recipient', await identityToRecipient(key)])
  expect([readdirSync(dirname(path)), readFileSync(path).includes('Quince')]).toEqual([['a.age'], false])
  const [identity, before] = [fileOf('key.txt', `# a key\n${key}\n`), fresh.snapshot()]
  const refusal = async (...args) => (await fresh.run(['import', ...args])).json.error.problems.join()
  expect(await refusal(path)).toContain('is encrypted to a key')
  expect(await refusal(path, '--identity', fileOf('k', await generateX25519Identity()))).toContain('does not open')
  const cut = join(tempDir(), 'cut.age')
  writeFileSync(cut, readFileSync(path).subarray(0, -1))
  expect(await refusal(cut, '--identity', identity)).toContain('cut short')
  expect(fresh.snapshot()).toEqual(before)
  await fresh.ok(['import', path, '--identity', identity])
  expect({ ...(await exported(fresh)), path }).toEqual({ ...(await exported(j)), path })
})

test('so does one with a passphrase', async () => {
  const [j, fresh] = [await journal(), await newJournal()]
  const saying = (ETRACE_PASSPHRASE) => ({ env: { ETRACE_PASSPHRASE } })
  const { path } = await j.ok(['export', '--encrypt', '--out', join(tempDir(), 'backup')], saying('right'))
  expect((await fresh.run(['import', path], saying('wrong'))).stderr).toContain('does not open with this passphrase')
  await fresh.ok(['import', path], saying('right'))
  expect(fresh.read('Media/a b.png')).toBe('Media/a b.png')
})
