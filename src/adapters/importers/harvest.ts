/** What the importers have found so far, and what they may ask. */
import type { Clock } from '../../core/clock.ts'
import type { Day } from '../../core/days.ts'
import type { Draft, Skip } from '../../features/imports/entry.ts'
import type { Archive } from './archive.ts'
import { countText, LIMITS, refuseOverLimit, sizeText } from './limits.ts'

export interface ReadOptions {
  clock: Clock
  /** For a text that has no date of its own. */
  date?: Day
  mtime?: boolean
}

const isEmpty = (draft: Draft) =>
  ![draft.text.trim(), draft.title, draft.frontMatter, draft.mood].some(Boolean) &&
  ![draft.tags, draft.details, draft.attachments].some((list) => list?.length)

export function createHarvest(options: ReadOptions) {
  const drafts: Draft[] = []
  const skipped: Skip[] = []
  const archives: Archive[] = []
  let count = 0
  let textBytes = 0

  /** Counts one more entry, whether or not it can be used. */
  function tally(label: string, size = 0): void {
    textBytes += size
    if (++count > LIMITS.entries) refuseOverLimit(label, `${countText(LIMITS.entries)} entries`)
    if (textBytes > LIMITS.allTextBytes) refuseOverLimit(label, `${sizeText(LIMITS.allTextBytes)} of text`)
  }

  /** `where` is the entry's date, line or number, if one entry of the file is meant. */
  function skip(label: string, reason: string, where?: string): void {
    if (where) tally(label)
    skipped.push({ path: where ? `${label} (${where})` : label, reason })
  }

  function add(draft: Draft): void {
    const where = draft.date.day ?? draft.date.text
    if (isEmpty(draft)) skip(draft.source, 'empty', where)
    else if (Buffer.byteLength(draft.text) > LIMITS.entryBytes)
      skip(draft.source, `one entry of more than ${sizeText(LIMITS.entryBytes)}; split it`, where)
    else {
      tally(draft.source, draft.text.length)
      drafts.push(draft)
    }
  }

  /** Grows with every entry, cause and export that is found. */
  const found = () => drafts.length + skipped.length + archives.length

  return { found, options, drafts, skipped, archives, warnings: [] as string[], add, skip, tally }
}

export type Harvest = ReturnType<typeof createHarvest>
