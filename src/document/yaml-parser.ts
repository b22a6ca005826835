/** The only use of the YAML library. */
import {
  CORE_SCHEMA,
  constructFromEvents,
  EVENT_ID,
  type Event,
  FAILSAFE_SCHEMA,
  getScalarValue,
  parseEvents,
} from 'js-yaml'
import { isObject } from '../core/fields.ts'

export interface Property {
  key: string
  /** Numbers, booleans, null, lists and objects. Dates and `7:30` stay text. */
  value: unknown
  /** The offset of the key in the YAML. */
  at: number
}

/** Where each top-level key stands. */
function keyOffsets(yaml: string, events: Event[]): Map<string, number> {
  const offsets = new Map<string, number>()
  let [depth, seen] = [0, 0]
  for (const event of events) {
    if (event.type === EVENT_ID.POP) depth -= 1
    else if (depth === 2 && seen++ % 2 === 0 && event.type === EVENT_ID.SCALAR)
      offsets.set(getScalarValue(yaml, event), event.valueStart)
    if (event.type === EVENT_ID.DOCUMENT || event.type === EVENT_ID.MAPPING || event.type === EVENT_ID.SEQUENCE)
      depth += 1
  }
  return offsets
}

/** Undefined unless the text is valid YAML, and a mapping or empty. `asTyped` leaves every scalar as its text. */
export function parseYaml(yaml: string, asTyped = false): Property[] | undefined {
  try {
    const events = parseEvents(yaml, {})
    const [parsed, ...more] = constructFromEvents(events, {
      source: yaml,
      schema: asTyped ? FAILSAFE_SCHEMA : CORE_SCHEMA,
      maxAliases: 16,
    })
    // An alias may hold itself, which throws here and not in whoever walks the values.
    const values: unknown = JSON.parse(JSON.stringify(parsed ?? {}))
    if (!isObject(values) || more.length > 0) return undefined
    const offsets = keyOffsets(yaml, events)
    const properties = Object.entries(values).map(([key, value]) => ({ key, value, at: offsets.get(key) ?? 0 }))
    return properties.sort((a, b) => a.at - b.at)
  } catch {
    return undefined
  }
}
