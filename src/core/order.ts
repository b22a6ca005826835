/** Sorting and grouping. Nothing here depends on the locale, so every machine gets the same order. */

export const ascending = (a: string, b: string): number => Number(a > b) - Number(a < b)

/** Oldest first. Stored timestamps carry different offsets, so they cannot be compared as text. */
export const byTime =
  <T>(timeOf: (item: T) => string) =>
  (a: T, b: T): number =>
    Date.parse(timeOf(a)) - Date.parse(timeOf(b))

/** A merge interleaves two machines' records, so time orders them. File order only breaks a tie. */
export const inTimeOrder = <T>(items: Iterable<T>, timeOf: (item: T) => string): T[] =>
  [...items]
    .map((item) => ({ item, time: Date.parse(timeOf(item)) }))
    .sort((a, b) => a.time - b.time)
    .map(({ item }) => item)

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
