import { type Outcome, openPublisher } from '../../adapters/notion/publish.ts'
import type { Workspace } from '../../adapters/notion/workspace.ts'
import type { Day } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { sha256 } from '../../core/hash.ts'
import { isSettled, type NotionRecord, notionLog } from '../../features/notion/log.ts'
import { MAX_NOTE_BYTES, pageOf } from '../../features/notion/page.ts'
import { nextId } from '../../journal/ids.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Context } from '../context.ts'

export interface DayResult {
  date: Day
  status: string
  recorded: boolean
  record: NotionRecord | null
  page_id: string | null
  url: string | null
  blocks: number
  reason: string | null
  /** Always null, since no page is archived any more. Callers of the Python etrace read it. */
  archive_error: null
}

const resultOf = (
  date: Day,
  status: string,
  blocks: number,
  record: NotionRecord | null,
  recorded = false,
): DayResult => ({
  date,
  status,
  recorded,
  record,
  page_id: record?.page_id ?? null,
  url: record?.url ?? null,
  blocks,
  reason: record?.reason ?? null,
  archive_error: null,
})

function survey(folder: Journal, day: Day, parent: string | undefined) {
  const note = folder.note(day)
  if (!note) throw new EtraceError('not_found', `date: no note for ${day}`, `run "etrace note new ${day}"`)
  if (note.bytes.length > MAX_NOTE_BYTES) return undefined
  const page = pageOf(folder, day, note)
  const history = folder.records(notionLog, day).filter((record) => (record.parent_page_id ?? parent) === parent)
  return {
    page,
    content_hash: sha256(note.bytes),
    charts_hash: page.charts.size > 0 ? sha256([...page.charts.keys()].join()) : undefined,
    last: history.at(-1),
    // The Python etrace archived the page of a failed push, and its records have no parent.
    known: history.findLast((record) => record.page_id && (record.status === 'pushed' || record.parent_page_id)),
  }
}

/** There is no workspace only in a dry run. */
export function dayPusher(context: Context, workspace: Workspace | undefined, force: boolean) {
  const publish = workspace && !context.dryRun ? openPublisher(workspace) : undefined
  const parent_page_id = workspace?.parent_page_id

  return async (date: Day): Promise<DayResult> => {
    const surveyed = context.read((folder) => survey(folder, date, parent_page_id))
    if (!surveyed)
      return { ...resultOf(date, 'failed', 0, null), reason: 'the note is over 1 MB, the most that is sent to Notion' }
    const { page, content_hash, charts_hash, last, known } = surveyed
    const blocks = page.blocks.length
    if (!force && last && isSettled(last) && last.content_hash === content_hash && last.charts_hash === charts_hash)
      return resultOf(date, 'pushed', last.blocks ?? blocks, last)
    if (!publish) return resultOf(date, 'would_push', blocks, null)

    const { status, page_id, url, reason, uploads, refused_images, recheck }: Outcome = await publish(
      date,
      page,
      known ?? {},
      (text) => context.read((folder) => folder.shownText(text, [date]) !== text),
    )
    const record = context.mutate((tx) => {
      const replaces = known?.page_id && known.page_id !== page_id ? known.page_id : null
      const record: NotionRecord = {
        ...{ id: nextId(tx, notionLog, 'NO', date), date, status, page_id, url, blocks, content_hash, replaces },
        pushed_at: tx.clock.timestamp,
        ...(reason && { reason }),
        parent_page_id,
        ...(charts_hash && { charts_hash, uploads }),
        ...(refused_images.length > 0 && { refused_images }),
        ...(recheck && { recheck }),
      }
      tx.append(notionLog, record)
      return record
    })
    return resultOf(date, status, blocks, record, true)
  }
}
