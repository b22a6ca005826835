/** `data/imports.jsonl`: which entries have come in, so that one which the person has since edited does not come twice. */
import * as z from 'zod'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { defineLog } from '../../journal/journal.ts'

export const importLog = defineLog({
  name: 'imports',
  prose: [],
  schema: z.object({
    id: z.string(),
    date: StoredDay,
    /** Fingerprints of the entries whose text is in the day's note, and of those whose mood was stored. */
    entries: z.array(z.string()),
    moods: z.array(z.string()),
    imported_at: StoredTimestamp,
  }),
  dayOf: (record) => record.date,
})
