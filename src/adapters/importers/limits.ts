/** Each is far above what a lifetime of diaries comes to. */
import { EtraceError } from '../../core/errors.ts'

const MB = 2 ** 20

export const LIMITS = {
  entries: 200_000,
  files: 1_000_000,
  zipBytes: 20 * 1024 * MB,
  /** A file that is read whole: all but JSON and attachments. */
  textFileBytes: 200 * MB,
  entryBytes: 10 * MB,
  /** The text of all entries together, which is held until it is written. */
  allTextBytes: 1024 * MB,
}

export const sizeText = (bytes: number): string =>
  bytes >= 1024 * MB ? `${Number((bytes / 1024 / MB).toFixed(1))} GB` : `${Math.ceil(bytes / MB)} MB`

export const countText = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',')

export function refuseOverLimit(label: string, limit: string): never {
  throw new EtraceError(
    'invalid_input',
    `paths: ${label} is past the limit of ${limit}; nothing was imported`,
    'export a few years at a time, and import each part',
  )
}
