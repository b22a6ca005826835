/** Takes git's conflict markers out of trace.toml. */
import { sha256 } from '../../core/hash.ts'
import type { Transaction } from '../../journal/journal.ts'
import { withoutConflicts } from '../../store/settings/conflicts.ts'
import { CONFIG_NAME } from '../../store/settings/locate.ts'

/** Markers that were committed leave no base, so where the sides differ in a key, the later side's value stays. */
export function mendSettings(tx: Transaction): string[] {
  const marked = tx.readFile(CONFIG_NAME) ?? Buffer.alloc(0)
  const text = withoutConflicts(String(marked))
  if (text === undefined) return []
  const kept = `recovered/trace-${sha256(marked).slice(0, 8)}.toml`
  tx.writeFile(kept, marked)
  tx.writeFile(CONFIG_NAME, text)
  return [`${CONFIG_NAME}: the conflict that git left is merged by key; the file as it was is in ${kept}`]
}
