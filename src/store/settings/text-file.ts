/** Reading a file that a person saved or typed. */
import { readFileSync, statSync } from 'node:fs'
import { type ErrorCode, EtraceError, messageOf, systemCode } from '../../core/errors.ts'

export const INPUT_LIMIT = 10_000_000

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
}

export const tooLarge = (field: string, name: string, code: ErrorCode = 'invalid_input') =>
  new EtraceError(code, `${field}: ${name} is over the limit of 10 MB`, 'check that it is the right file, or split it')

/** UTF-8, with or without a byte order mark. */
export function decodeText(bytes: Uint8Array, field: string, name: string, code: ErrorCode = 'invalid_input'): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new EtraceError(code, `${field}: ${name} is not UTF-8 text; save it as UTF-8`)
  }
}

export function readText(path: string, field: string, code: ErrorCode = 'invalid_input'): string {
  try {
    if (statSync(path).size > INPUT_LIMIT) throw tooLarge(field, path, code)
    return decodeText(readFileSync(path), field, path, code)
  } catch (error) {
    if (error instanceof EtraceError) throw error
    throw new EtraceError(code, `${field}: cannot read ${path}: ${CAUSES[systemCode(error) ?? ''] ?? messageOf(error)}`)
  }
}
