/** Works a value out at its first use. */
export function once<T>(compute: () => T): () => T {
  let kept: [T] | undefined
  return () => {
    kept ??= [compute()]
    return kept[0]
  }
}
