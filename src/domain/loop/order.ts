/** A merge interleaves two machines' records, so time orders them. File order only breaks a tie. */
export const inTimeOrder = <T>(items: Iterable<T>, timeOf: (item: T) => string): T[] =>
  Array.from(items, (item) => ({ item, instant: Date.parse(timeOf(item)) }))
    .sort((a, b) => a.instant - b.instant)
    .map(({ item }) => item)

/** Items by key, where an item may have several keys. */
export function groupBy<T>(items: Iterable<T>, keysOf: (item: T) => Iterable<string>): Map<string, T[]> {
  const groups = new Map<string, T[]>()
  for (const item of items) {
    for (const key of keysOf(item)) {
      const group = groups.get(key)
      if (!group) groups.set(key, [item])
      else if (group.at(-1) !== item) group.push(item)
    }
  }
  return groups
}
