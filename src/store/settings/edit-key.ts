/** Changes a TOML text, and leaves its other lines and its comments alone. */
import { parse, patch } from '@decimalturn/toml-patch'
import { isObject } from '../../core/fields.ts'

function assign(table: Record<string, unknown>, [key = '', ...deeper]: string[], value: unknown): object {
  const { [key]: old, ...others } = table
  if (deeper.length > 0 && old === undefined && value === undefined) return table
  const wanted = deeper.length > 0 ? assign(isObject(old) ? old : {}, deeper, value) : value
  // TOML has no way to say undefined, so JSON takes such fields out.
  return wanted === undefined ? others : { ...table, [key]: JSON.parse(JSON.stringify(wanted)) }
}

/** The text must be sound TOML. A key is `name`, `table.name` or its parts, and an undefined value removes it. */
export function withKey(text: string, key: string | string[], value: unknown): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n'
  const patched = patch(text, assign(parse(text), Array.isArray(key) ? key : key.split('.'), value))
  // The library takes a key's comments out with it, but they are the person's.
  const dropped = (text.match(/^[^\S\n]*#.*/gm) ?? [])
    .map((line) => line.trim())
    .filter((line) => !patched.includes(line))
  return [patched.replace(/\r?\n$/, ''), ...dropped].flatMap((part) => (part ? part + eol : [])).join('')
}
