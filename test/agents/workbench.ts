/** One small demo journal on which every command's examples are tried, and which is put back after each. */
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArguments } from '../../src/front/cli/arguments.ts'
import { findCommand } from '../../src/front/cli/find-command.ts'
import { splitGlobals } from '../../src/front/cli/globals.ts'
import { fileOf, zipOf } from '../import/support.ts'
import { newJournal, openJournal, tempDir } from '../support/journal.ts'
import { wordsOf } from './examples.ts'

/** Only the last week's notes stay, which are quick to compare. */
export const j = await newJournal({ demo: true })
for (const path of Object.keys(j.snapshot()))
  if (/^charts\/|^journal\/2026-(01|02|03-0[1-7])/.test(path)) rmSync(join(j.root, path))
const { edit_id } = await j.ok(['note', 'rewrite', '--pattern', 'book', '--with', 'volume', '--from', 'today'])
mkdirSync(join(j.home, 'diary'))
writeFileSync(join(j.home, 'diary/2026-03-14.md'), 'A line from another app.\n')
export const untouched = j.snapshot()

/** The files that differ from the start, with their content. They are then put back. */
export function takeChanges() {
  const now = j.snapshot()
  const paths = Object.keys({ ...untouched, ...now }).filter((path) => untouched[path] !== now[path])
  for (const path of paths) {
    if (path in untouched) j.write(path, Buffer.from(untouched[path], 'latin1'))
    else rmSync(join(j.root, path))
  }
  rmSync(join(j.root, '.git'), { recursive: true, force: true })
  return Object.fromEntries(paths.map((path) => [path, now[path]]))
}

export const filesIn = (folder) => openJournal(folder).snapshot()

/** The files that examples name as being at hand. */
const AT_HAND = {
  'export.zip': await zipOf('export.zip', { '2026-03-13.md': 'A line from an archive.\n' }),
  'scale.csv': fileOf('scale.csv', 'Day,Weight (kg)\n2026-03-13,74.2\n'),
}

/** An example as a command line in a folder of its own, and as the input that it stands for. */
export function readExample(command, example) {
  const argv = wordsOf(example.replace('EDIT_ID', edit_id))
  const { name, args } = findCommand(splitGlobals(argv))
  const { input, file } = parseArguments(name, command, args)
  const [cwd, content] = [tempDir(), command.exampleFile]
  for (const word of argv.filter((word) => Object.hasOwn(AT_HAND, word))) cpSync(AT_HAND[word], join(cwd, word))
  if (file === undefined) return { name, argv, cwd, input }
  writeFileSync(join(cwd, file), typeof content === 'string' ? content : JSON.stringify(content))
  return { name, argv, cwd, input: 'text' in command.file ? { ...input, [command.file.text]: content } : content }
}
