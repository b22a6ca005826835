import * as z from 'zod'
import { StoredDay } from '../../core/fields.ts'
import { defineLog } from '../../journal/journal.ts'

export type NotionRecord = z.infer<typeof NotionRecord>
const NotionRecord = z.looseObject({
  id: z.string(),
  date: StoredDay,
  status: z.string(),
  page_id: z.string().nullish(),
  url: z.string().nullish(),
  blocks: z.number().nullish(),
  content_hash: z.string().nullish(),
  reason: z.string().nullish(),
  parent_page_id: z.string().optional(),
  charts_hash: z.string().optional(),
  /** The hash of the chart that each image block shows, by the block's id. */
  uploads: z.record(z.string(), z.string()).optional(),
  /** The hashes of the image addresses that Notion refused. */
  refused_images: z.array(z.string()).optional(),
  /** A write of this push may yet land, so the next push reads the page although the note is unchanged. */
  recheck: z.boolean().optional(),
})

export const isSettled = ({ status, recheck }: NotionRecord): boolean => status === 'pushed' && !recheck

export const notionLog = defineLog<NotionRecord>({
  name: 'notion',
  prose: [],
  schema: () => NotionRecord,
  dayOf: ({ date }) => date,
})
