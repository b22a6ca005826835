/** Sorting and grouping. Nothing here depends on the locale, so every machine gets the same order. */

export const ascending = (a: string, b: string): number => Number(a > b) - Number(a < b)

/** Oldest first. Stored timestamps carry different offsets, so they cannot be compared as text. */
export const byTime =
  <T>(timeOf: (item: T) => string) =>
  (a: T, b: T): number =>
    Date.parse(timeOf(a)) - Date.parse(timeOf(b))

/** A merge interleaves two machines' records, so time orders them. File order only breaks a tie. */
export function inTimeOrder<T>(items: Iterable<T>, timeOf: (item: T) => string): T[] {
  const given = [...items]
  const times = given.map((item) => Date.parse(timeOf(item)))
  if (times.every((time, at) => at === 0 || time >= (times[at - 1] as number))) return given
  return given
    .map((item, at) => ({ item, time: times[at] as number }))
    .sort((a, b) => a.time - b.time)
    .map(({ item }) => item)
}

/** What `pick` gives for each item, if anything. `flatMap` does the same several times more slowly. */
export function picked<T, U>(items: Iterable<T>, pick: (item: T) => U | null | undefined | false): U[] {
  const values: U[] = []
  for (const item of items) {
    const value = pick(item)
    if (value !== undefined && value !== null && value !== false) values.push(value)
  }
  return values
}

/** Items by key. An item may have several keys, or none. */
export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string | string[]): Map<string, T[]> {
  const groups = new Map<string, T[]>()
  const add = (key: string, item: T) => groups.get(key)?.push(item) ?? groups.set(key, [item])
  for (const item of items) {
    const keys = keyOf(item)
    if (typeof keys === 'string') add(keys, item)
    else for (const key of keys.length > 1 ? new Set(keys) : keys) add(key, item)
  }
  return groups
}
