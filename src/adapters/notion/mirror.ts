/**
 * Makes a page's blocks equal to ours by reading what is there and changing only what differs. It keeps no memory of
 * what it sent, so after a crash, a 500 or a time-out it is simply run again.
 */
import { posix } from 'node:path'
import { collectPaginatedAPI } from '@notionhq/client'
import { diffArrays } from 'diff'
import { sha256 } from '../../core/hash.ts'
import { LIMITS, lookOf, type PageBlock } from '../../features/notion/blocks.ts'
import { type Connection, isRefusal, statusOf } from './connection.ts'
import { bytesOf, contentOf, firstChildren, type RemoteBlock, readBlock } from './wire.ts'

export interface Mirror {
  connection: Connection
  charts: Map<string, Buffer>
  isPrivate: (text: string) => boolean
  /** The hash of the chart in each image block. It is kept up to date here, and stored by the caller. */
  uploads: Record<string, string>
  /** The hashes of the image addresses that Notion has refused. */
  refusedImages: Set<string>
  /** Counts the writes that succeeded. */
  changes: number
  /** Whether a write has had an unknown outcome. */
  inDoubt: boolean
  /** Until when a write that Notion itself did not answer is expected to land, by `performance.now()`. */
  landsBy?: number
}

export async function listBlocks({ client }: Connection, block_id: string, uploads = {}): Promise<RemoteBlock[]> {
  const listed = await collectPaginatedAPI(client.blocks.children.list, { block_id })
  return listed.map((json) => readBlock(json, uploads))
}

async function withUpload({ connection: { client }, charts }: Mirror, block: PageBlock): Promise<object> {
  const bytes = block.chart && charts.get(block.chart.hash)
  if (!block.chart || !bytes) return contentOf(block)
  const filename = posix.basename(block.chart.path)
  const type = 'image/svg+xml'
  const { id } = await client.fileUploads.create({ mode: 'single_part', filename, content_type: type })
  await client.fileUploads.send({
    file_upload_id: id,
    file: { filename, data: new Blob([new Uint8Array(bytes)], { type }) },
  })
  return contentOf(block, id)
}

/** An image on the web has a request to itself, so that a 400 can only mean its address. */
async function patch<T extends object>(mirror: Mirror, path: string, body: Record<string, unknown>, url?: string) {
  try {
    const answer = await mirror.connection.client.request<T>({ method: 'patch', path, body })
    mirror.changes += 1
    return answer
  } catch (error) {
    const status = statusOf(error)
    if (url && status === 400) mirror.refusedImages.add(sha256(url))
    if (isRefusal(error)) throw error
    mirror.inDoubt = true
    if (status === undefined || status === 502 || status === 504)
      mirror.landsBy = performance.now() + mirror.connection.workspace.settle_seconds * 1000
    throw error
  }
}

function placement({ workspace }: Connection, after: string | null | undefined): object {
  if (after === undefined) return {}
  if (after === null) return { position: { type: 'start' } }
  return workspace.api_version < '2026-03-11'
    ? { after }
    : { position: { type: 'after_block', after_block: { id: after } } }
}

/** Inserts after a block, at the start (null) or at the end (undefined), in as few requests as the limits allow. */
async function insert(mirror: Mirror, parent: string, blocks: PageBlock[], place: string | null | undefined) {
  const pending: { block: PageBlock; json: object; bytes: number; childrenSent: number }[] = []
  for (const block of blocks) {
    const children = firstChildren(block)
    const source = block.type === 'image' && { type: block.url ? 'external' : 'file_upload' }
    const content = { ...source, ...(await withUpload(mirror, block)), ...(children.length > 0 && { children }) }
    const json = { type: block.type, [block.type]: content }
    pending.push({ block, json, bytes: bytesOf(json), childrenSent: children.length })
  }
  let after = place
  while (pending.length > 0) {
    const total = { bytes: 0, blocks: 0 }
    const overflow = pending.findIndex(({ block, bytes, childrenSent }, at) => {
      total.bytes += bytes
      total.blocks += 1 + childrenSent
      const full = at === LIMITS.items || total.bytes > LIMITS.requestBytes || total.blocks > LIMITS.blocksPerRequest
      return at > 0 && (full || block.url || pending[0]?.block.url)
    })
    const batch = pending.splice(0, overflow < 0 ? pending.length : overflow)
    const body = { children: batch.map(({ json }) => json), ...placement(mirror.connection, after) }
    const { results } = await patch<{ results: { id: string }[] }>(
      mirror,
      `blocks/${parent}/children`,
      body,
      batch[0]?.block.url,
    )
    const made = batch.map((item, at) => ({ ...item, id: results[at]?.id ?? '' }))
    for (const { id, block } of made) if (block.chart) mirror.uploads[id] = block.chart.hash
    for (const { id, block, childrenSent } of made)
      await insert(mirror, id, block.children.slice(childrenSent), undefined)
    if (after !== undefined) after = made.at(-1)?.id
  }
}

/** A table's width and an image's kind of source are fixed when it is made. */
const canBecome = ({ block }: RemoteBlock, wanted: PageBlock) =>
  block.type === wanted.type && block.fields?.table_width === wanted.fields?.table_width && !block.url === !wanted.url

async function update(mirror: Mirror, { id }: RemoteBlock, wanted: PageBlock) {
  const content =
    wanted.type === 'table' ? { has_column_header: true, has_row_header: false } : await withUpload(mirror, wanted)
  await patch(mirror, `blocks/${id}`, { [wanted.type]: content }, wanted.url)
  if (wanted.chart) mirror.uploads[id] = wanted.chart.hash
}

/** Whether a person wrote or edited this block, or one inside it, in Notion. Such a block is left alone. */
async function holdsTheirs(connection: Connection, remote: RemoteBlock): Promise<boolean> {
  if (remote.title !== undefined || (await isTheirs(connection, remote))) return true
  for (const child of remote.hasChildren ? await listBlocks(connection, remote.id) : [])
    if (await holdsTheirs(connection, child)) return true
  return false
}

const isTheirs = async (connection: Connection, { lastEditor }: RemoteBlock) =>
  lastEditor !== undefined && lastEditor !== (await connection.ownId())

/** Our blocks, here or further in, whose words have become private. An edit in Notion does not keep them there. */
async function privateIn(mirror: Mirror, remote: RemoteBlock): Promise<RemoteBlock[]> {
  if (remote.creator !== (await mirror.connection.ownId()) || remote.title !== undefined) return []
  const { runs = [], cells = [] } = remote.block
  if (mirror.isPrivate([runs, ...cells].map((each) => each.map(({ text }) => text).join('')).join(' '))) return [remote]
  const found: RemoteBlock[] = []
  for (const child of remote.hasChildren ? await listBlocks(mirror.connection, remote.id) : [])
    found.push(...(await privateIn(mirror, child)))
  return found
}

/** Pairs each wanted block with the one that shows it or can be changed to, and names our blocks that are left over. */
async function plan(mirror: Mirror, present: RemoteBlock[], wanted: PageBlock[]) {
  const pairs: { block: PageBlock; remote?: RemoteBlock; differs?: boolean }[] = []
  const stale: RemoteBlock[] = []
  let spare: RemoteBlock[] = []
  let seen = 0
  for (const { added, removed, count } of diffArrays(
    present.map(({ block }) => lookOf(block)),
    wanted.map(lookOf),
  )) {
    const remotes = added ? [] : present.slice(seen, seen + count)
    seen += remotes.length
    if (removed) {
      for (const remote of remotes) {
        if (await holdsTheirs(mirror.connection, remote)) stale.push(...(await privateIn(mirror, remote)))
        else spare.push(remote)
      }
      continue
    }
    wanted.slice(pairs.length, pairs.length + count).forEach((block, at) => {
      const reusable = added ? spare.findIndex((remote) => canBecome(remote, block)) : -1
      const passed = spare.splice(0, reusable + 1)
      pairs.push({ block, remote: added ? passed.pop() : remotes[at], differs: added })
      stale.push(...passed)
    })
    stale.push(...spare)
    spare = []
  }
  return { pairs, stale: [...stale, ...spare] }
}

export async function mirrorBlocks(mirror: Mirror, parent: string, wanted: PageBlock[]): Promise<void> {
  const present = await listBlocks(mirror.connection, parent, mirror.uploads)
  const { pairs, stale } = await plan(mirror, present, wanted)
  let after: string | null = null
  let missing: PageBlock[] = []
  for (const { block, remote, differs } of pairs) {
    if (!remote) {
      missing.push(block)
      continue
    }
    await insert(mirror, parent, missing, after)
    if (differs) await update(mirror, remote, block)
    if (remote.hasChildren || block.children.length > 0) await mirrorBlocks(mirror, remote.id, block.children)
    missing = []
    after = remote.id
  }
  await insert(mirror, parent, missing, undefined)
  // Last, so that a push which is cut short leaves too much on the page and never too little.
  for (const { id } of stale) {
    await mirror.connection.client.blocks.delete({ block_id: id })
    mirror.changes += 1
    delete mirror.uploads[id]
  }
}

/** Reads the page back, changing nothing. */
export async function matches(mirror: Mirror, parent: string, wanted: PageBlock[]): Promise<boolean> {
  const { pairs, stale } = await plan(mirror, await listBlocks(mirror.connection, parent, mirror.uploads), wanted)
  for (const { block, remote, differs } of pairs) {
    if (!remote || differs) return false
    if ((remote.hasChildren || block.children.length > 0) && !(await matches(mirror, remote.id, block.children)))
      return false
  }
  return stale.length === 0
}
