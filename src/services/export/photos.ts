/** Finds the pictures that notes name, for a page to show. */
import { readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, extname, join, sep } from 'node:path'
import { unescape as percentDecoded } from 'node:querystring'
import { pathToFileURL } from 'node:url'
import type { FindPhoto } from '../../features/review/page/markdown.ts'
import { statIfAny } from '../../store/disk.ts'

const TYPES: Record<string, string | undefined> = {
  '.avif': 'avif',
  '.gif': 'gif',
  '.heic': 'heic',
  '.jpeg': 'jpeg',
  '.jpg': 'jpeg',
  '.png': 'png',
  '.svg': 'svg+xml',
  '.webp': 'webp',
}

/** Past this, a page shows further pictures from where they lie. */
const MOST_BYTES_INSIDE = 20_000_000

function* filesUnder(folder: string): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.name.startsWith('.')) continue
    if (entry.isDirectory()) yield* filesUnder(join(folder, entry.name))
    else yield join(folder, entry.name)
  }
}

export function photoFinder(root: string): FindPhoto {
  let room = MOST_BYTES_INSIDE
  let byName: Map<string, string> | undefined
  const isHere = (path: string) => path.startsWith(join(root, sep)) && !!statIfAny(path)?.isFile()
  // Obsidian names a picture without its folder.
  function named(name: string) {
    byName ??= new Map(Array.from(filesUnder(root), (path) => [basename(path).normalize(), path]))
    return byName.get(name.normalize())
  }
  return (notePath, written) => {
    const target = percentDecoded(written)
    const type = TYPES[extname(target).toLowerCase()]
    if (!type || /^[a-z][a-z\d+.-]*:|\0/i.test(target)) return undefined
    const path = [join(root, dirname(notePath), target), join(root, target)].find(isHere) ?? named(target)
    const size = path && statIfAny(path)?.size
    if (!path || !size) return undefined
    if (size > room) return pathToFileURL(path).href
    room -= size
    return `data:image/${type};base64,${readFileSync(path, 'base64')}`
  }
}
