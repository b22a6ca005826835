/** A page as we want it in Notion, already cut to Notion's limits. */
import { sha256 } from '../../core/hash.ts'

export const LIMITS = { items: 100, textLength: 2000, blocksPerRequest: 1000, requestBytes: 450_000 }
/** At six bytes a character in JSON, and with its links, a block of this length still fits one request. */
const BLOCK_LENGTH = 40_000

export type Mark = 'bold' | 'italic' | 'strikethrough' | 'code'
export const MARKS: Mark[] = ['bold', 'italic', 'strikethrough', 'code']

/** A stretch of text in one style. */
export interface Run extends Partial<Record<Mark, boolean>> {
  text: string
  link?: string
}

export interface PageBlock {
  type: string
  runs?: Run[]
  cells?: Run[][]
  /** Notion's other fields for this type, such as `checked` or `table_width`. */
  fields?: Record<string, string | number | boolean>
  /** An image's address, or the folder's chart that is uploaded for it. */
  url?: string
  chart?: { path: string; hash: string }
  children: PageBlock[]
}

const styleOf = (run: Run) => `${MARKS.map((mark) => Number(run[mark] ?? false)).join('')}${run.link ?? ''}`

/** Joins neighbours of one style, so that equal text compares equal however it was cut. */
function joinRuns(runs: Run[]): Run[] {
  const joined: Run[] = []
  for (const run of runs) {
    const last = joined.at(-1)
    if (last && styleOf(last) === styleOf(run)) last.text += run.text
    else if (run.text !== '') joined.push({ ...run })
  }
  return joined
}

/** Notion counts UTF-16 units, and a cut between the two halves of an emoji would destroy it. */
export function cutRuns(runs: Run[]): Run[] {
  return joinRuns(runs).flatMap((run) => {
    const pieces: Run[] = []
    for (let start = 0; start < run.text.length; ) {
      const full = start + LIMITS.textLength
      const end = (run.text.codePointAt(full - 1) ?? 0) > 0xffff ? full - 1 : full
      pieces.push({ ...run, text: run.text.slice(start, end) })
      start = end
    }
    return pieces
  })
}

const lengthOf = (runs: Run[]): number => runs.reduce((sum, run) => sum + run.text.length + (run.link?.length ?? 0), 0)
export const fitsOneBlock = (runs: Run[]): boolean => runs.length <= LIMITS.items && lengthOf(runs) <= BLOCK_LENGTH

/** One block, followed by as many more as its text needs. */
export function textBlocks(
  type: string,
  runs: Run[],
  fields?: PageBlock['fields'],
  children: PageBlock[] = [],
): PageBlock[] {
  const groups: Run[][] = [[]]
  for (const run of cutRuns(runs)) {
    const group = groups.at(-1) ?? []
    if (fitsOneBlock([...group, run])) group.push(run)
    else groups.push([run])
  }
  return groups.map((group, at) => ({
    ...(at === 0 || type === 'code' ? { type, fields } : { type: 'paragraph' }),
    runs: group,
    children: at === groups.length - 1 ? children : [],
  }))
}

/** Equal for blocks that look the same, whatever their children. */
export function lookOf({ type, runs = [], cells = [], fields = {}, url, chart }: PageBlock): string {
  const texts = [runs, ...cells].map((text) => joinRuns(text).map((run) => [run.text, styleOf(run)]))
  return sha256(JSON.stringify([type, texts, Object.entries(fields).sort(), url, chart?.hash]))
}

/** The same blocks, with a link in place of each image whose address has one of these hashes. */
export const withImagesAsLinks = (blocks: PageBlock[], hashes: Set<string>): PageBlock[] =>
  blocks.flatMap(({ children, ...block }) => {
    const { url, runs = [] } = block
    if (!url || !hashes.has(sha256(url))) return { ...block, children: withImagesAsLinks(children, hashes) }
    return textBlocks('paragraph', [{ text: runs.map(({ text }) => text).join('') || url, link: url }])
  })
