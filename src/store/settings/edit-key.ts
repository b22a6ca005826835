/** Sets or removes one top-level key of a TOML text, table or not, and leaves the other lines and the comments alone. */
import { parse, stringify } from 'smol-toml'
import { isObject } from '../../core/fields.ts'

interface Statement {
  text: string
  /** The top-level key that it belongs to; none for a comment or a blank line. */
  key?: string
  isHeader: boolean
}

/** The parser tells where a statement ends: at the first line after which it parses. */
function statementsOf(text: string): Statement[] {
  const statements: Statement[] = []
  let [open, table] = ['', undefined as string | undefined]
  for (const line of text.split(/(?<=\n)/)) {
    open += line
    let key: string | undefined
    try {
      key = Object.keys(parse(open))[0]
    } catch {
      continue
    }
    const isHeader = open.trimStart().startsWith('[')
    if (isHeader) table = key
    statements.push({ text: open, key: key === undefined ? undefined : (table ?? key), isHeader })
    open = ''
  }
  return [...statements, { text: open, isHeader: false }]
}

/** The text must be sound TOML. An undefined value removes the key. */
export function withKey(text: string, key: string, value: unknown): string {
  const bom = text.startsWith('\ufeff') ? '\ufeff' : ''
  const eol = text.includes('\r\n') ? '\r\n' : '\n'
  const statements = statementsOf(text.slice(bom.length).replace(/(?<=[^\n])$/, eol))
  const written = value === undefined ? '' : `${stringify({ [key]: value }).trim()}\n`.replaceAll('\n', eol)
  const without = (some: Statement[]) => some.map((statement) => (statement.key === key ? '' : statement.text)).join('')
  if (isObject(value)) return bom + [without(statements).trimEnd(), written].filter(Boolean).join(eol + eol)

  const firstTable = statements.findIndex(({ isHeader }) => isHeader)
  const top = firstTable < 0 ? statements : statements.slice(0, firstTable)
  const old = top.findIndex((statement) => statement.key === key)
  const at = old < 0 ? top.findLastIndex((statement) => statement.key !== undefined) + 1 : old
  return bom + without(statements.slice(0, at)) + written + without(statements.slice(at))
}
