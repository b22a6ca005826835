/** `data/forgotten.jsonl`: each erasure, in a form that lets another machine find the passage without holding its words. */
import * as z from 'zod'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { defineLog } from '../../journal/journal.ts'

/** So many letters, whose rolling sum ends in `check` and whose salted SHA-256 is `digest`. */
const Mark = z.object({ length: z.int().positive(), check: z.int(), digest: z.string() })
export type Mark = z.infer<typeof Mark>

const Erasure = z.object({
  id: z.string(),
  date: StoredDay,
  salt: z.string(),
  passage: Mark,
  /** Parts of it that were quoted. They are not looked for in the person's own text. */
  quotes: z.array(Mark),
  /** With this, the person's text of other days stays, and so does all of the `spared` days, which have the words too. */
  only: StoredDay.optional(),
  spared: z.array(StoredDay).optional(),
  forgotten_at: StoredTimestamp,
})
export type Erasure = z.infer<typeof Erasure>

export const forgottenLog = defineLog({
  name: 'forgotten',
  prose: [],
  schema: () => Erasure,
  dayOf: (record) => record.date,
})
export const FORGOTTEN_PATH = 'data/forgotten.jsonl'
