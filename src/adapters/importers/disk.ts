/** A folder or a single file as a tree. */

import { createReadStream, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs'
import { basename, dirname, join, posix, sep } from 'node:path'
import { systemCode } from '../../core/errors.ts'
import { ascending } from '../../core/order.ts'
import { MEDIA } from '../../features/exports/beside.ts'
import type { Skip } from '../../features/imports/entry.ts'
import { countText, LIMITS, refuseOverLimit } from './limits.ts'
import { byName, isHidden, type SourceFile, type Tree } from './source.ts'

function fileAt(root: string, path: string, { size, mtimeMs }: Stats): SourceFile {
  const absolute = join(root, path)
  return {
    path,
    label: path,
    origin: absolute,
    size,
    modified: mtimeMs,
    bytes: () => readFileSync(absolute),
    stream: () => createReadStream(absolute, { highWaterMark: 64 * 1024 }),
  }
}

/** A note's link may reach a picture beside the folder, as Logseq's `../assets` does, but no other file outside it. */
function lookUp(root: string, path: string): SourceFile | undefined {
  try {
    const real = realpathSync(join(root, path))
    const stats = statSync(real)
    return stats.isFile() && (real.startsWith(join(root, sep)) || MEDIA.test(real))
      ? fileAt(root, path, stats)
      : undefined
  } catch {
    return undefined
  }
}

function walk(root: string, folder: string, files: SourceFile[], skipped: Skip[]): void {
  const attempt = (path: string, step: () => void) => {
    try {
      step()
    } catch (error) {
      if (!systemCode(error)) throw error
      skipped.push({ path: path || '.', reason: `cannot be read (${systemCode(error)})` })
    }
  }
  attempt(folder, () => {
    const children = readdirSync(join(root, folder), { withFileTypes: true })
      .filter((child) => !isHidden(child.name))
      .sort((a, b) => ascending(a.name, b.name))
    if (files.length + children.length > LIMITS.files) refuseOverLimit(root, `${countText(LIMITS.files)} files`)
    for (const child of children.filter((each) => !each.isDirectory())) {
      const path = posix.join(folder, child.name)
      attempt(path, () => {
        const stats = statSync(join(root, path))
        if (stats.isFile()) files.push(fileAt(root, path, stats))
        else if (stats.isDirectory()) skipped.push({ path, reason: 'a link to a folder; import that folder itself' })
      })
    }
    for (const child of children) if (child.isDirectory()) walk(root, posix.join(folder, child.name), files, skipped)
  })
}

/** The tree, and the folder that its paths start from. */
export function openOnDisk(absolute: string, skipped: Skip[]): Tree & { root: string } {
  const stats = statSync(absolute)
  const single = !stats.isDirectory()
  const root = realpathSync(single ? dirname(absolute) : absolute)
  const files: SourceFile[] = []
  if (!single) walk(root, '', files, skipped)
  else if (stats.isFile()) files.push(fileAt(root, basename(absolute), stats))
  else skipped.push({ path: basename(absolute), reason: 'a pipe or device; save it as a file first' })
  const listed = byName(files)
  const at = (path: string) => lookUp(root, path)
  const named = (name: string) => {
    const file = listed(name)
    return file && at(file.path)
  }
  return { root, files, single, at, named }
}
