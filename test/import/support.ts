import { createWriteStream, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { fileURLToPath } from 'node:url'
import { expect } from 'vitest'
import yazl from 'yazl'
import { blockText, parseNote } from '../../src/document/note.ts'
import { withoutPrivate } from '../../src/document/public-note.ts'
import { newJournal, tempDir } from '../support/journal.ts'

export const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url))
export const fixtureText = (name) => readFileSync(fixture(name), 'utf8')

/** A new folder with these files. An object is written as JSON. */
export function folderOf(files) {
  const folder = tempDir()
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content.constructor === Object ? JSON.stringify(content) : content)
  }
  return folder
}

export const fileOf = (name, content) => join(folderOf({ [name]: content }), name)

/** Members are stored, not compressed, so that a test can find and change their bytes. */
export async function zipOf(name, files) {
  const [zip, path] = [new yazl.ZipFile(), join(tempDir(), name)]
  for (const [member, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), member, { compress: false })
  zip.end()
  await pipeline(zip.outputStream, createWriteStream(path))
  return path
}

export const verbatim = (j, day) => blockText(parseNote(Buffer.from(j.read(`journal/${day}.md`))), 'verbatim')
export const when = (result) => result.imported.map(({ date, time }) => (time ? `${date} ${time}` : date))
export const causes = (list) => list.map(({ path, reason }) => `${path}: ${reason}`)
export const points = (j) => j.records('pad').map(({ point }) => point)

/** Imports into a new journal. */
export async function imported(path, ...flags) {
  const j = await newJournal()
  return { j, result: await j.ok(['import', path, ...flags]) }
}

/** The causes that an import which reads nothing is refused with. */
export async function refusals(path, ...flags) {
  const { code, json } = await (await newJournal()).run(['import', path, ...flags])
  expect(code).toBe(2)
  return json.error.problems.map((problem) => problem.replace('paths: ', ''))
}

export const shownToAgent = (j, day) =>
  withoutPrivate(parseNote(Buffer.from(j.read(`journal/${day}.md`)))).note.bytes.toString()
