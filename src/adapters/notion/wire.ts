/** Our blocks in the API's JSON, and back. */
import * as z from 'zod'
import { LIMITS, MARKS, type PageBlock, type Run } from '../../features/notion/blocks.ts'
import { webAddress } from '../../features/notion/inline.ts'

const richText = (runs: Run[]) =>
  runs.map((run) => ({
    type: 'text',
    text: { content: run.text, ...(run.link && { link: { url: run.link } }) },
    annotations: Object.fromEntries(MARKS.filter((mark) => run[mark]).map((mark) => [mark, true])),
  }))

/** What goes under the block's type, without its children. */
export function contentOf({ type, runs, cells, fields, url }: PageBlock, uploadId?: string): object {
  if (type === 'image')
    return { caption: richText(runs ?? []), ...(url ? { external: { url } } : { file_upload: { id: uploadId } }) }
  return { ...fields, ...(runs && { rich_text: richText(runs) }), ...(cells && { cells: cells.map(richText) }) }
}

export const bytesOf = (json: object): number => Buffer.byteLength(JSON.stringify(json))

/** The leading children that can be created along with their parent. A table cannot be created without a row. */
export function firstChildren(block: PageBlock): object[] {
  const sent: object[] = []
  let bytes = block.type === 'table' ? 0 : bytesOf(contentOf(block))
  for (const child of block.children.slice(0, LIMITS.items)) {
    const json = { type: child.type, [child.type]: contentOf(child) }
    bytes += bytesOf(json)
    if (child.children.length > 0 || child.type === 'image' || bytes > LIMITS.requestBytes) break
    sent.push(json)
  }
  return sent
}

const RichText = z.array(
  z.object({
    plain_text: z.string().optional(),
    text: z.object({ content: z.string(), link: z.object({ url: z.string() }).nullish() }).optional(),
    annotations: z.record(z.string(), z.unknown()).optional(),
  }),
)
const Content = z.looseObject({
  rich_text: RichText.optional(),
  caption: RichText.optional(),
  cells: z.array(RichText).optional(),
  external: z.object({ url: z.string() }).optional(),
})
const User = z.object({ id: z.string() }).optional()
const Listed = z.looseObject({
  id: z.string(),
  type: z.string(),
  has_children: z.boolean().optional(),
  created_by: User,
  last_edited_by: User,
})

export interface RemoteBlock {
  id: string
  block: PageBlock
  hasChildren: boolean
  creator?: string
  lastEditor?: string
  /** Of a page inside a page. */
  title?: string
}

const FIELDS = ['checked', 'language', 'table_width', 'has_column_header', 'has_row_header']

const runsOf = (texts: z.infer<typeof RichText> = []): Run[] =>
  texts.map(({ plain_text, text, annotations = {} }) => ({
    text: text?.content ?? plain_text ?? '',
    link: text?.link ? (webAddress(text.link.url) ?? text.link.url) : undefined,
    ...Object.fromEntries(MARKS.map((mark) => [mark, annotations[mark] === true])),
  }))

/** Notion does not say which file an image was made from, so `uploads` has the hash of each chart by its block's id. */
export function readBlock(json: unknown, uploads: Record<string, string>): RemoteBlock {
  const listed = Listed.parse(json)
  const { id, type } = listed
  const content = Content.safeParse(listed[type]).data ?? {}
  const hash = uploads[id]
  const block: PageBlock = {
    type,
    runs: runsOf(type === 'image' ? content.caption : content.rich_text),
    cells: content.cells?.map(runsOf),
    fields: Object.fromEntries(FIELDS.filter((name) => name in content).map((name) => [name, content[name] as string])),
    url: content.external?.url,
    chart: hash ? { path: '', hash } : undefined,
    children: [],
  }
  const title = type === 'child_page' ? String(content.title) : undefined
  return {
    id,
    block,
    hasChildren: listed.has_children === true,
    creator: listed.created_by?.id,
    lastEditor: listed.last_edited_by?.id,
    title,
  }
}
