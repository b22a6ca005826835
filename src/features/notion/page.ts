/** A day's note as a Notion page. */
import { posix } from 'node:path'
import type { Day } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import { markdownOf, proseOf } from '../../document/markdown.ts'
import { type Block, type Note, PREAMBLE, withLf } from '../../document/note.ts'
import { isPrivateNote, WITHHELD } from '../../document/private.ts'
import { frontMatter, passageOf } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import { currentReadings, hasPrivateWord } from '../mood/pad.ts'
import { type PageBlock, textBlocks } from './blocks.ts'
import { codeBlocks, type FindChart, markdownBlocks, tableCells } from './markdown.ts'

export interface Page {
  /** Always holds the date, by which the page is found again. */
  title: string
  blocks: PageBlock[]
  /** The bytes of each chart, by its hash. */
  charts: Map<string, Buffer>
}

export const MAX_NOTE_BYTES = 1024 * 1024
const LONGEST_TITLE = 200

/** Obsidian's `%% comments %%` are for the writer alone. */
const COMMENT_MARK = '%%'

function withoutClosedComments(text: string): string {
  const comments = markdownOf(text).spans.filter(
    ({ kind, from }) => kind === 'comment' && text.startsWith(COMMENT_MARK, from),
  )
  return comments.reduceRight((rest, { from, to }) => rest.slice(0, from) + rest.slice(to), text)
}

/** Takes the sections of one note in order, since a comment that opens a line runs on until it is closed. */
function commentRemover(): (text: string) => string {
  let open = false
  return (section) => {
    if (!open && !section.includes(COMMENT_MARK)) return section
    const text = withoutClosedComments(open ? `${COMMENT_MARK}\n${section}` : section)
    const unclosed = proseOf(text, ['code']).search(/^[ \t>*-]*%%/m)
    open = unclosed >= 0
    return open ? text.slice(0, unclosed) : text
  }
}

/** Blocks count against a free workspace's allowance, so the template's unused sections are left out. */
function isUnused(note: Note, block: Block): boolean {
  const text = passageOf(note, block).text.trim()
  if (text === '') return true
  const isRatingTable = block.key.endsWith('-self') && text.split('\n').every((line) => line.startsWith('|'))
  return isRatingTable && tableCells(text).every((row, at) => at === 0 || row.slice(1).join('') === '')
}

export function pageOf(folder: Journal, day: Day, note: Note): Page {
  const charts = new Map<string, Buffer>()
  if (isPrivateNote(note)) return { title: day, blocks: textBlocks('paragraph', [{ text: WITHHELD }]), charts }

  // A chart may have been drawn before the word was marked private.
  const hidesMoodChart = currentReadings(folder.whole, day).some((reading) => hasPrivateWord(folder, reading))
  const findChart: FindChart = (href) => {
    const path = posix.join(posix.dirname(folder.notePath(day, 'ai:pad')), href)
    const bytes = /^charts\/[^/]+\.svg$/.test(path) ? folder.readFile(path) : undefined
    if (!bytes || (hidesMoodChart && path.endsWith('-pad.svg'))) return undefined
    charts.set(sha256(bytes), bytes)
    return { path, hash: sha256(bytes) }
  }

  let title = day
  const withoutComments = commentRemover()
  // Each block is parsed alone, so a code fence left open cannot swallow the rest of the note.
  const blocks = note.blocks.flatMap((block) => {
    let text = withLf(note.bytes.toString('utf8', block.bodyStart, block.end))
    if (block.key !== PREAMBLE) return isUnused(note, block) ? [] : markdownBlocks(withoutComments(text), findChart)
    const yaml = frontMatter(note)
    if (yaml !== undefined)
      text = text
        .split('\n')
        .slice(yaml.split('\n').length + 1)
        .join('\n')
    text = withoutComments(text)
    const heading = /^\s*# (.*)/.exec(text)
    const words = heading?.[1]?.trim()
    if (heading && words && words.length <= LONGEST_TITLE) {
      title = words.startsWith(day) ? words : `${day} · ${words}`
      text = text.slice(heading[0].length)
    }
    return [
      ...(yaml?.trim() ? codeBlocks(commentRemover()(yaml).trimEnd(), 'yaml') : []),
      ...markdownBlocks(text, findChart),
    ]
  })
  return { title, blocks, charts }
}
