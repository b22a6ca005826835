/** The files of a folder or a zip, which importers see alike. */
import { isUtf8 } from 'node:buffer'
import { posix } from 'node:path'
import { type Content, plainLines } from '../../features/imports/entry.ts'
import { LIMITS, sizeText } from './limits.ts'

export interface SourceFile extends Content {
  /** Below the folder or inside the zip, with forward slashes. */
  path: string
  /** As the result names it. */
  label: string
  modified: number
  bytes(): Promise<Buffer> | Buffer
}

export interface Tree {
  /** Sorted, a folder's files before its subfolders, without hidden ones. */
  files: SourceFile[]
  /** Whether its one file was named on the command line. */
  single: boolean
  /** A file that another one refers to, or an app's settings. */
  at(path: string): SourceFile | undefined
  /** By its name alone, in any case, with or without its extension. */
  named(name: string): SourceFile | undefined
}

/** A file that cannot be read. It is listed with this cause, and the import goes on. */
export class Unreadable extends Error {}

export const isHidden = (name: string): boolean =>
  name.startsWith('.') || ['node_modules', '__pycache__', '__MACOSX'].includes(name)

export const extensionOf = (path: string): string => posix.extname(path).toLowerCase()

export const besideFile = (file: SourceFile, path: string): string => posix.join(posix.dirname(file.path), path)

const nameKey = (name: string) => name.normalize('NFC').toLowerCase()

export function byName(files: SourceFile[]): Tree['named'] {
  let index: Map<string, SourceFile> | undefined
  return (wanted) => {
    index ??= new Map(
      files.toReversed().flatMap((file) => {
        const { name, base } = posix.parse(file.path)
        return [name, base].map((key) => [nameKey(key), file] as const)
      }),
    )
    return index.get(nameKey(wanted))
  }
}

export const NOT_UTF8 = 'not UTF-8 text; save it as UTF-8, or export it from its app if it is encrypted'

export async function textOf(file: SourceFile): Promise<string> {
  if (file.size > LIMITS.textFileBytes)
    throw new Unreadable(`larger than ${sizeText(LIMITS.textFileBytes)}; split it into smaller files`)
  const bytes = await file.bytes()
  if (!isUtf8(bytes) || bytes.subarray(0, 2).includes(0)) throw new Unreadable(NOT_UTF8)
  return plainLines(new TextDecoder().decode(bytes))
}
