/** The files of a journal that are neither notes nor in etrace's own folders, and that a backup must hold all the same. */
import { posix } from 'node:path'
import { originalOf } from '../../document/copies.ts'
import type { Journal } from '../../journal/journal.ts'

const MEDIA_TYPES =
  'jpe?g|png|gif|webp|hei[cf]|avif|bmp|tiff?|svg|pdf|mov|mkv|mp[34]|m4[av]|aac|wav|og[gv]|opus|flac|webm|3gp'
export const MEDIA = new RegExp(`\\.(?:${MEDIA_TYPES})$`, 'i')

const LINKED = new RegExp(
  String.raw`(?:\[\[|\]\(<?|src=")([^[\]|<>"\n]{1,400}?\.(?:${MEDIA_TYPES}))(?=[\]|#)>" ])`,
  'gi',
)

export const nameKey = (path: string): string => posix.basename(path).normalize('NFC').toLowerCase()

/** The names of the media that a text links to. Obsidian finds a file by its name alone, wherever it lies. */
export function linkedNames(text: string): string[] {
  if (!['[[', '](', 'src='].some((opening) => text.includes(opening))) return []
  return [...text.matchAll(LINKED)].flatMap(([, link = '']) => {
    const decoded = link.replace(/(?:%[\da-f]{2})+/gi, (codes) =>
      Buffer.from(codes.replaceAll('%', ''), 'hex').toString(),
    )
    return link.includes('://') ? [] : [nameKey(link), nameKey(decoded)]
  })
}

/** Without hidden ones. */
export function* filesBelow(folder: Journal, directory: string): Generator<string> {
  for (const name of folder.listFiles(directory)) {
    if (/^\.|^node_modules\/$/.test(name)) continue
    if (name.endsWith('/')) yield* filesBelow(folder, directory + name)
    else yield directory + name
  }
}

/** The conflict copies that a sync service has left among the notes, with the day of each. */
export function copiesOfNotes(folder: Journal, notePaths: Iterable<string>) {
  const directories = new Set([...notePaths].map((path) => path.replace(/[^/]*$/, '')))
  return [...directories].flatMap((directory) =>
    folder.listFiles(directory).flatMap((name) => {
      const path = directory + name
      const day = folder.dayOfPath(originalOf(path) ?? '')
      return day && !folder.dayOfPath(path) ? { path, day } : []
    }),
  )
}
