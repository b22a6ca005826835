/** Which tracker a name counts for, and that tracker's settings. */
import type { Settings, TrackerSettings } from '../../journal/settings.ts'
import type { Mention } from './mentions.ts'
import { trackerName } from './names.ts'

export function trackerSettings(table: Settings['trackers']) {
  const byName = new Map(Object.entries(table).map(([name, settings]) => [trackerName(name), settings]))
  const aliases = new Map(
    [...byName].flatMap(([name, { aliases = [] }]) => aliases.map((alias) => [trackerName(alias), name] as const)),
  )
  return {
    of: (name: string): TrackerSettings => byName.get(name) ?? {},
    resolve: (name: string) => aliases.get(name) ?? name,
  }
}

/** Once someone is written as `@robin`, `[[Robin]]` and a plain `#Robin` are that person too. */
export function resolverFor(table: Settings['trackers'], mentions: Mention[]): (name: string) => string {
  const { resolve } = trackerSettings(table)
  const [people, things] = [new Set<string>(), new Set<string>()]
  mentions.forEach(({ name, kind, text }) => {
    if (kind === 'person') people.add(name)
    if (text !== undefined || kind === 'task') things.add(name)
  })
  const plain = new Set([...people].map((name) => name.slice(1)).filter((name) => !things.has(name)))
  return (name) => resolve(plain.has(name) && resolve(name) === name ? `@${name}` : name)
}
