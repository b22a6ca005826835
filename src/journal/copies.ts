/** The conflict copies that a file service has left beside a note or log. */
import type { Day } from '../core/days.ts'
import { originalOf } from '../document/copies.ts'
import type { Journal } from './journal.ts'

export function copiesOf(folder: Pick<Journal, 'listFiles' | 'dayOfPath'>, path: string): string[] {
  const directory = path.slice(0, path.lastIndexOf('/') + 1)
  const stem = path.slice(directory.length).replace(/\.\w+$/, '')
  return folder
    .listFiles(directory)
    .flatMap((name) => (name.startsWith(stem) ? directory + name : []))
    .filter((other) => originalOf(other) === path && !folder.dayOfPath(other))
}

/** A lifetime's notes may share one directory, so it is listed again only when it has changed. */
function copiesOfNote(folder: Journal, path: string, name: string): string[] {
  const stamp = folder.stamp(path.slice(0, path.lastIndexOf('/') + 1))
  return folder.memo(name, stamp && `${stamp} ${folder.clock.today} ${path}`, () => copiesOf(folder, path))
}

export function warnOfNoteCopies(folder: Journal, day: Day): void {
  for (const [at, path] of [...new Set([folder.notePath(day), ...folder.noteFiles(day)])].entries())
    for (const copy of copiesOfNote(folder, path, `copies-${at}`))
      folder.warn(
        `${copy} looks like a sync conflict's copy of ${path}; "etrace note merge-copies" folds its new lines in`,
      )
}

/** The lines of a log's copies that the log lacks. A record that was made from content is there if its id is. */
export function linesOnlyIn(copies: Buffer[], log: Buffer, isUndone: (id: string) => boolean): Buffer {
  const linesOf = (bytes: Buffer) =>
    bytes
      .toString('latin1')
      .replace(/^\xef\xbb\xbf/, '')
      .match(/[^\r\n]+/g) ?? []
  const idOf = (line: string) => /"id": ?"([^"]+)"/.exec(line)?.[1] ?? ''
  const keyOf = (line: string) => (idOf(line).includes(':') ? idOf(line) : line)
  const known = new Set(linesOf(log).map(keyOf))
  const fresh = copies
    .flatMap(linesOf)
    .filter((line) => !known.has(keyOf(line)) && known.add(keyOf(line)) && !isUndone(idOf(line)))
  return Buffer.from(fresh.map((line) => `${line}\n`).join(''), 'latin1')
}
