/** A sync service's second file of one name, which holds the same entry again. */
import { originalOf } from '../../document/copies.ts'
import { areAlike } from '../../features/imports/entry.ts'
import { type SourceFile, textOf, Unreadable } from './source.ts'

/** Refuses a copy of another file of this import. `2024-03-01 2.md` with other words is a second entry, and no copy. */
export async function refuseCopy(
  file: SourceFile,
  isText: boolean,
  imported: (path: string) => SourceFile | undefined,
) {
  const path = originalOf(file.path)
  const original = path && !/ \d{3,}\.\w+$/.test(file.path) && imported(path)
  if (!original) return
  const saysSo = /conflict|-(?:DESKTOP|LAPTOP)-/i.test(file.path.slice(path.lastIndexOf('.')))
  const [copy = '', text = ''] = isText ? [await textOf(file), await textOf(original).catch(() => '')] : []
  if (!saysSo && !(isText && areAlike(copy, text))) return
  const known = new Set(text.split('\n').map((line) => line.trim()))
  const own = copy.split('\n').filter((line) => line.trim() !== '' && !known.has(line.trim())).length
  const lacks = own > 0 ? `, which lacks ${own} of its lines` : ''
  const way = own > 0 || !isText ? '; to have both, import it by itself' : ''
  throw new Unreadable(`a conflict copy of ${original.label}${lacks}${way}`)
}
