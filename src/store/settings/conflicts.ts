/** Two versions of trace.toml, merged by key. */
import { isDeepStrictEqual } from 'node:util'
import { parse } from 'smol-toml'
import { isObject } from '../../core/fields.ts'
import { splitGitConflicts } from '../../features/merge/marks.ts'
import { mapSides, mergeText, type Sides } from '../../features/merge/text.ts'
import { withKey } from './edit-key.ts'
import type { Table } from './machine-keys.ts'

/** As plain data, so that two tables compare by their values alone. */
export function tableOf(text: string): Table | undefined {
  try {
    return JSON.parse(JSON.stringify(parse(text)))
  } catch {
    return undefined
  }
}

/** Where both machines set one key differently, the remote's value stays, and `overruled` says so. */
export function mergeSettings(texts: Sides<string>): { text: string; overruled: boolean } {
  let overruled = false
  const merge = ({ base, ours, theirs }: Sides<unknown>): unknown => {
    if (isDeepStrictEqual(base, theirs)) return ours
    if (isDeepStrictEqual(base, ours) || isDeepStrictEqual(ours, theirs)) return theirs
    overruled ||= !isObject(ours) || !isObject(theirs)
    if (!isObject(ours) || !isObject(theirs)) return theirs
    const at = (key: string) => mapSides({ base, ours, theirs }, (side) => (isObject(side) ? side[key] : undefined))
    const entries = Object.keys({ ...theirs, ...ours }).map((key) => [key, merge(at(key))])
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
  }
  const tables = mapSides(texts, (text) => tableOf(text) ?? {})
  const meant = merge(tables) as Table
  // By lines the comments of both sides are kept, so that is tried first.
  const byLines = mergeText(texts, {
    eol: texts.ours.includes('\r\n') ? '\r\n' : '\n',
    dayStartsAt: '00:00',
    eachLine: true,
  })
  if (isDeepStrictEqual(tableOf(byLines.text), meant)) return { text: byLines.text, overruled }
  const differing = Object.keys({ ...tables.theirs, ...meant }).filter(
    (key) => !isDeepStrictEqual(meant[key], tables.theirs[key]),
  )
  return { text: differing.reduce((text, key) => withKey(text, key, meant[key]), texts.theirs), overruled }
}

/** A file with git's conflict markers as one text; undefined if it has none, or a side cannot be read. */
export function withoutConflicts(text: string): string | undefined {
  const sides = splitGitConflicts(text)
  return sides && tableOf(sides.ours) && tableOf(sides.theirs) ? mergeSettings({ base: '', ...sides }).text : undefined
}
