/** `data/imports.jsonl`: which entries have come in, so that one which the person has since edited does not come twice. */
import * as z from 'zod'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { defineLog } from '../../journal/journal.ts'

/** How to know an entry again after an edit in its source. All but the numbers and `reading` are hashes. */
const Origin = z.object({
  entry: z.string(),
  place: z.string(),
  id: z.string().optional(),
  modified: z.number().optional(),
  version: z.string(),
  /** What was written into the note, its length, and the front matter that was put at the top. */
  text: z.string(),
  chars: z.number(),
  top: z.string().optional(),
  /** The mood's label, and the id of the reading that it became. */
  mood: z.string().optional(),
  reading: z.string().optional(),
})
export type Origin = z.infer<typeof Origin>

export const importLog = defineLog({
  name: 'imports',
  prose: [],
  schema: () =>
    z.object({
      id: z.string(),
      date: StoredDay,
      /** Fingerprints of the entries whose text is in the day's note, and of those whose mood was stored. */
      entries: z.array(z.string()),
      moods: z.array(z.string()),
      origins: z.array(Origin).optional(),
      imported_at: StoredTimestamp,
    }),
  dayOf: (record) => record.date,
})
