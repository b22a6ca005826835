/** The YAML between the `---` lines that open a text. */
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
function salvage(yaml: string): Property[] {
  const entries = [...yaml.matchAll(/^[^\s#-].*(?:\n(?:[ \t#\]}-].*)?$)*/gm)].slice(0, MOST_SALVAGED)
  return entries.flatMap(({ 0: entry, index }) =>
    (parseYaml(entry.replaceAll('\t', '  ')) ?? []).map((field) => ({ ...field, at: index })),
  )
}

export function propertiesOf(yaml: string): Properties {
  const parsed = yaml.trim() === '' ? [] : parseYaml(yaml)
  const fields = parsed ?? salvage(yaml)
  return { fields, values: Object.fromEntries(fields.map(({ key, value }) => [key, value])), broken: !parsed }
}
