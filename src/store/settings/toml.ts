import { parse, TomlError } from 'smol-toml'
import { EtraceError } from '../../core/errors.ts'
import { readText } from './text-file.ts'

/** The parser's own message goes on to quote the line, which may hold a secret. */
export function parseToml(text: string, path: string, label: string): Record<string, unknown> {
  try {
    return parse(text)
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    const why = error.message.split('\n', 1)[0]?.replace('Invalid TOML document: ', '')
    const problem = `${label}: ${path} line ${error.line} column ${error.column}: ${why}`
    throw new EtraceError('config', problem, 'write one key = "value" a line, with straight quotes')
  }
}

export const readToml = (path: string, label: string): Record<string, unknown> =>
  parseToml(readText(path, label, 'config'), path, label)
