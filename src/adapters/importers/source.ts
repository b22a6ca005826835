/** The files of a folder or a zip, which importers see alike. */
import { posix } from 'node:path'
import { systemCode } from '../../core/errors.ts'
import { type Content, plainLines } from '../../features/imports/entry.ts'
import { LIMITS, sizeText } from './limits.ts'

export interface SourceFile extends Content {
  /** Below the folder or inside the zip, with forward slashes. */
  path: string
  /** As the result names it. */
  label: string
  /** The place on disk that it came from. */
  origin: string
  modified: number
  /** Of its text; without one, UTF-8. */
  encoding?: string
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

/** The cause to list for a file that could not be read. Any other error is thrown on. */
export function causeOf(error: unknown): string {
  if (error instanceof Unreadable) return error.message
  if (systemCode(error)) return `cannot be read (${systemCode(error)})`
  throw error
}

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

/** Returns a function that decodes the next chunk, or with none, checks that the last one ended on a whole character. */
function decoderOf({ encoding = 'UTF-8' }: SourceFile): (chunk?: Buffer) => string {
  const decoder = new TextDecoder(encoding, { fatal: true })
  return (chunk) => {
    try {
      // Without `stream`, Node 20 reads windows-1252 as Latin-1, and loses the quotes and dashes.
      return decoder.decode(chunk, { stream: chunk !== undefined })
    } catch {
      throw new Unreadable(
        `not ${encoding} text; import it by itself with --encoding NAME, such as windows-1252 or utf-16, or decrypt it first`,
      )
    }
  }
}

export async function* textChunks(file: SourceFile): AsyncGenerator<string> {
  const decode = decoderOf(file)
  for await (const chunk of file.stream()) yield decode(chunk)
  decode()
}

function refuseLargeText(file: SourceFile): void {
  if (file.size > LIMITS.textFileBytes)
    throw new Unreadable(`larger than ${sizeText(LIMITS.textFileBytes)}; split it into smaller files`)
}

const PIECE_CHARACTERS = 1_000_000

/** The same text as `textOf`, in large pieces of whole lines. */
export async function* textPieces(file: SourceFile): AsyncGenerator<string> {
  refuseLargeText(file)
  let held = ''
  for await (const chunk of textChunks(file)) {
    const cut = held.length < PIECE_CHARACTERS ? 0 : chunk.lastIndexOf('\n') + 1
    if (cut > 0) yield plainLines(held + chunk.slice(0, cut))
    held = cut > 0 ? chunk.slice(cut) : held + chunk
  }
  yield plainLines(held)
}

/** All of a small file's text, and the first piece of a large one's. */
export async function openingOf(file: SourceFile): Promise<string> {
  if (isSmall(file)) return textOf(file)
  let opening: string | undefined
  // To its end, so that a file in another encoding is refused before any entry is taken from it.
  for await (const piece of textPieces(file)) opening ??= piece
  return opening ?? ''
}

export const isSmall = (file: SourceFile): boolean => file.size <= PIECE_CHARACTERS

export async function textOf(file: SourceFile): Promise<string> {
  refuseLargeText(file)
  const decode = decoderOf(file)
  return plainLines(decode(await file.bytes()) + decode())
}
