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
  const people = new Set(mentions.filter(({ kind }) => kind === 'person').map(({ name }) => name.slice(1)))
  for (const { name, kind, text } of mentions) if (text !== undefined || kind === 'task') people.delete(name)
  return (name) => resolve(people.has(name) && resolve(name) === name ? `@${name}` : name)
}
