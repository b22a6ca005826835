/** Finds or makes a day's one page, and brings it up to date. */
import { setTimeout as sleep } from 'node:timers/promises'
import { isFullPage } from '@notionhq/client'
import type { Day } from '../../core/days.ts'
import { withImagesAsLinks } from '../../features/notion/blocks.ts'
import type { Page } from '../../features/notion/page.ts'
import { connect, explainFault, isRefusal, statusOf } from './connection.ts'
import { listBlocks, type Mirror, matches, mirrorBlocks } from './mirror.ts'
import type { RemoteBlock } from './wire.ts'
import type { Workspace } from './workspace.ts'

export interface Outcome {
  status: 'pushed' | 'failed' | 'unknown'
  page_id: string | null
  url: string | null
  reason: string | null
  uploads: Record<string, string>
  refused_images: string[]
  recheck: boolean
}

/** Faults in a row with nothing gained between them, and faults in all, before a day is given up. */
const ATTEMPTS = { inARow: 5, inAll: 40 }

const titleProperty = (title: string) => ({ title: { title: [{ text: { content: title } }] } })

export function openPublisher(workspace: Workspace) {
  const connection = connect(workspace)
  const { client } = connection
  /** The parent's pages, listed once for a whole range of days. */
  let siblings: RemoteBlock[] | undefined

  /** A page that exists but is in no record: the answer to its creation was lost, or another machine made it. */
  async function findUnrecorded(day: Day): Promise<string | undefined> {
    siblings ??= await listBlocks(connection, workspace.parent_page_id)
    for (const { id, title, creator } of siblings)
      if (title?.startsWith(day) && (creator === undefined || creator === (await connection.ownId()))) return id
    return undefined
  }

  /** Undefined if there is no such page any more. */
  async function reopen(page_id: string | null | undefined, title: string) {
    if (!page_id) return undefined
    const page = await client.pages.retrieve({ page_id }).catch((error) => {
      if (statusOf(error) !== 404) throw error
    })
    if (!page || !isFullPage(page)) return page ?? undefined
    if (page.in_trash || page.archived) return undefined
    const property = page.properties?.title
    const present = property?.type === 'title' ? property.title.map((text) => text.plain_text).join('') : undefined
    if (present !== title) await client.pages.update({ page_id, properties: titleProperty(title) })
    return page
  }

  return async function publish(
    day: Day,
    page: Page,
    known: { page_id?: string | null; uploads?: Outcome['uploads']; refused_images?: string[] },
    isPrivate: Mirror['isPrivate'],
  ): Promise<Outcome> {
    const mirror: Mirror = {
      connection,
      charts: page.charts,
      isPrivate,
      uploads: { ...known.uploads },
      refusedImages: new Set(known.refused_images),
      changes: 0,
      inDoubt: false,
    }
    const outcome: Pick<Outcome, 'page_id' | 'url'> = { page_id: known.page_id ?? null, url: null }
    const ended = (status: Outcome['status'], reason: string | null): Outcome => ({
      ...outcome,
      ...{
        status,
        reason,
        uploads: mirror.uploads,
        refused_images: [...mirror.refusedImages],
        recheck: mirror.inDoubt,
      },
    })
    let creationUnanswered = false
    let opened = false

    async function create() {
      if (creationUnanswered) throw new Error('the page may yet appear; the next push looks for it before making one')
      try {
        return await client.pages.create({
          parent: { page_id: workspace.parent_page_id },
          properties: titleProperty(page.title),
        })
      } catch (error) {
        // A request that got no answer can still land, so this push only looks for its page from here on.
        creationUnanswered = statusOf(error) === undefined && !isRefusal(error)
        throw error
      }
    }

    async function attempt(): Promise<boolean> {
      if (!opened) {
        const found =
          (await reopen(outcome.page_id, page.title)) ??
          (await reopen(await findUnrecorded(day), page.title)) ??
          (await create())
        Object.assign(outcome, { page_id: found.id, url: 'url' in found ? found.url : null })
        opened = true
      }
      const id = outcome.page_id ?? ''
      const changesBefore = mirror.changes
      const blocks = withImagesAsLinks(page.blocks, mirror.refusedImages)
      await mirrorBlocks(mirror, id, blocks)
      if (mirror.landsBy) {
        // The write that was sent again may still land itself, and would leave its blocks twice.
        await sleep(Math.max(0, mirror.landsBy - performance.now()))
        mirror.landsBy = undefined
        await mirrorBlocks(mirror, id, blocks)
      }
      return mirror.changes === changesBefore || matches(mirror, id, blocks)
    }

    for (let faults = 0, inARow = 0, mismatches = 0; ; ) {
      const [changesBefore, refusedBefore] = [mirror.changes, mirror.refusedImages.size]
      try {
        if (await attempt()) return ended('pushed', null)
        if (++mismatches === 2) return ended('unknown', 'the page reads back differently from what was sent')
      } catch (error) {
        if (mirror.refusedImages.size > refusedBefore) continue
        if (!opened) siblings = undefined
        inARow = mirror.changes > changesBefore ? 1 : inARow + 1
        if (isRefusal(error) || inARow === ATTEMPTS.inARow || ++faults === ATTEMPTS.inAll) {
          const status = statusOf(error) === undefined && !isRefusal(error) ? 'unknown' : 'failed'
          return ended(status, explainFault(workspace, error))
        }
        await connection.pause(inARow - 1)
      }
    }
  }
}
