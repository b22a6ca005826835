/** An operation's result, cut down to what its sender does not know already. */
import { isObject } from '../../core/fields.ts'

/** What a result says of the whole day, and not of this operation. */
const STANDING = ['readings', 'pad', 'rules']

function idsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(idsIn)
  if (!isObject(value)) return []
  return Object.entries(value).flatMap(([key, field]) => {
    if (STANDING.includes(key)) return []
    const names = ['id', 'edit_id', 'added'].includes(key) ? [field].flat().filter((id) => typeof id === 'string') : []
    return names.length > 0 ? names : idsIn(field)
  })
}

export function briefResult(result: object): object {
  const ids = [...new Set(idsIn(result))]
  const heeded = Object.entries(result).filter(([key]) => ['warnings', 'care', 'diff'].includes(key))
  return { ...(ids.length > 0 && { ids }), ...Object.fromEntries(heeded) }
}
