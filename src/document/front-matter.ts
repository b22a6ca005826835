/** The YAML between the `---` lines that open a text. */
import { isObject } from '../core/fields.ts'
import { type Property, parseYaml } from './yaml-parser.ts'

export type { Property }

const OPENING = /^---[ \t]*(?:\r\n|\r|\n)/
const CLOSING = /(?<=[\r\n])(?:---|\.\.\.)[ \t]*(?:\r\n|\r|\n|$)/g

/** The four parts join to the text again, and all but `body` are empty if it has no front matter. No BOM is expected. */
export function splitFrontMatter(text: string): { open: string; yaml: string; close: string; body: string } {
  const open = OPENING.exec(text)?.[0] ?? ''
  CLOSING.lastIndex = open.length
  const close = open ? CLOSING.exec(text) : null
  if (!close) return { open: '', yaml: '', close: '', body: text }
  return { open, yaml: text.slice(open.length, close.index), close: close[0], body: text.slice(CLOSING.lastIndex) }
}

export interface Properties {
  /** The top-level keys, in order. Of broken YAML, those that can be read by themselves. */
  fields: Property[]
  /** The same, by key. */
  values: Record<string, unknown>
  broken: boolean
}

/** Each failed parse builds an error, so a long text that is not YAML at all is given up on. */
const MOST_SALVAGED = 200

/** One bad line, such as a template's `{{date}}: x` or `title: a: b`, does not cost the others. */
function salvage(yaml: string, asTyped = false): Property[] {
  const entries = [...yaml.matchAll(/^[^\s#-].*(?:\n(?:[ \t#\]}-].*)?$)*/gm)].slice(0, MOST_SALVAGED)
  return entries.flatMap(({ 0: entry, index }) =>
    (parseYaml(entry.replaceAll('\t', '  '), asTyped) ?? []).map((field) => ({ ...field, at: index })),
  )
}

export function propertiesOf(yaml: string): Properties {
  const parsed = yaml.trim() === '' ? [] : parseYaml(yaml)
  const fields = parsed ?? salvage(yaml)
  return { fields, values: Object.fromEntries(fields.map(({ key, value }) => [key, value])), broken: !parsed }
}

export interface Scalar {
  /** The keys that lead to it. */
  path: string[]
  /** As it was typed, so that `10.000` is not yet ten. The items of a list are joined by commas. */
  text: string
  listed: boolean
  /** Counted from 0. */
  line: number
}

/** Every value, however deeply it is nested. */
export function scalarsOf(yaml: string): Scalar[] {
  const under = (path: string[], value: unknown, at: number): Scalar[] => {
    if (isObject(value))
      return Object.entries(value).flatMap(([key, inner]) =>
        under([...path, key], inner, Math.max(at, yaml.indexOf(key, at + 1))),
      )
    const text = [value]
      .flat()
      .filter((item) => typeof item === 'string')
      .join(', ')
    return [{ path, text, listed: Array.isArray(value), line: yaml.slice(0, at).split('\n').length - 1 }]
  }
  return (parseYaml(yaml, true) ?? salvage(yaml, true)).flatMap(({ key, value, at }) => under([key], value, at))
}
