/** Changes one table of a TOML file line by line, since a parser would drop the comments. */
import { isDeepStrictEqual } from 'node:util'
import { parse, stringify } from 'smol-toml'

type Values = Record<string, string | number | undefined>

const ANY_HEADER = /^\s*\[/
const ASSIGNMENT = /^(\s*["']?([\w-]+)["']?\s*=\s*)(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\s#]+)(.*)$/

const valueText = (value: string | number) => stringify({ v: value }).trim().slice('v = '.length)

function editLines(lines: string[], table: string, values: Values): string[] {
  const unwritten = new Map(Object.entries(values).flatMap(([key, value]) => (value ? [[key, valueText(value)]] : [])))
  const header = lines.findIndex((line) => new RegExp(`^\\s*\\[\\s*["']?${table}["']?\\s*\\]`).test(line))
  const added = () => [...unwritten].map(([key, value]) => `${key} = ${value}`)
  if (header < 0) return [...lines, ...(lines.at(-1)?.trim() ? [''] : []), `[${table}]`, ...added()]

  const next = lines.findIndex((line, index) => index > header && ANY_HEADER.test(line))
  const end = next < 0 ? lines.length : next
  const body = lines.slice(header + 1, end).flatMap((line) => {
    const [, lead, key, rest = ''] = ASSIGNMENT.exec(line) ?? []
    if (!key) return line
    const value = unwritten.get(key)
    unwritten.delete(key)
    // The comment of a key that goes is kept on its own.
    return value ? `${lead}${value}${rest}` : rest.trim() || []
  })
  body.splice(body.findLastIndex((line) => ASSIGNMENT.test(line)) + 1, 0, ...added())
  return [...lines.slice(0, header + 1), ...body, ...lines.slice(end)]
}

/** The text with the table holding just these values; undefined if it is not written as a `[table]` of plain lines. */
export function withTable(text: string, table: string, values: Values): string | undefined {
  const bom = text.startsWith('\ufeff') ? '\ufeff' : ''
  const before = text.slice(bom.length)
  const eol = before.includes('\r\n') ? '\r\n' : '\n'
  const lines = before === '' ? [] : before.replace(/\r?\n$/, '').split(/\r?\n/)
  const after = `${editLines(lines, table, values).join(eol)}${eol}`
  try {
    const meant = parse(stringify({ ...parse(before), [table]: values }))
    return isDeepStrictEqual(parse(stringify(parse(after))), meant) ? bom + after : undefined
  } catch {
    return undefined
  }
}
