/** A text's paragraphs, list items, rows and headings: the units that are quoted, ranked or withheld. */
import type { SyntaxNode } from '@lezer/common'
import { forParser } from './markdown.ts'
import { parseMarkdown } from './markdown-parser.ts'

export interface Paragraph {
  /** An `item` is a top-level one, with all that is indented below it. */
  kind: 'text' | 'heading' | 'item' | 'row' | 'quote' | 'code' | 'html' | 'rule'
  /** Its first and last line, counted from 1. */
  line: number
  lastLine: number
  /** Those lines whole, without the last line end. */
  text: string
  /** Of a heading, 1 to 6; otherwise 0. */
  level: number
  /** The first line of the list or table that it is part of; otherwise its own. */
  groupLine: number
}

const KINDS: Record<string, Paragraph['kind']> = {
  ListItem: 'item',
  Table: 'row',
  Blockquote: 'quote',
  FencedCode: 'code',
  CodeBlock: 'code',
  HTMLBlock: 'html',
  CommentBlock: 'html',
  HorizontalRule: 'rule',
}

/** With their line ends. */
export const linesOf = (text: string): string[] => text.split(/(?<=\n|\r(?!\n))/)

function* topNodes(parent: SyntaxNode): Generator<SyntaxNode> {
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    if (node.name.endsWith('List')) yield* topNodes(node)
    else yield node
  }
}

/** Prose opens a line with a word, a tag or an answer's `[Q-…]`, and so do the items that `note add` writes. */
const MORE_THAN_PROSE =
  /^(?!(?:- (?:\d\d:\d\d )?)?[#[]?[A-Za-z\u00c0-\u167f\u1e00-\u1fff\u3040-\ud7a3]).|\]:|[|\r\u2028\u2029]/m

function plainParagraphs(lines: string[], firstLine: number): Paragraph[] {
  const paragraphs: Paragraph[] = []
  lines.forEach((text, at) => {
    const [line, above] = [firstLine + at, paragraphs.at(-1)]
    if (text === '') return
    const groupLine = above?.kind === 'item' ? above.groupLine : line
    if (text.startsWith('- ')) paragraphs.push({ kind: 'item', level: 0, groupLine, line, lastLine: line, text })
    else if (above?.lastLine === line - 1) Object.assign(above, { lastLine: line, text: `${above.text}\n${text}` })
    else paragraphs.push({ kind: 'text', level: 0, groupLine: line, line, lastLine: line, text })
  })
  return paragraphs
}

/** Of a text with LF line ends and no front matter, which starts on `firstLine`. */
export function paragraphsOf(text: string, firstLine = 1): Paragraph[] {
  if (text.trim() === '') return []
  const lines = text.split('\n')
  if (!MORE_THAN_PROSE.test(text)) return plainParagraphs(lines, firstLine)
  let [index, lineEnd] = [0, lines[0]?.length ?? 0]
  const indexAt = (offset: number) => {
    while (offset > lineEnd) lineEnd += 1 + (lines[++index]?.length ?? 0)
    return index
  }
  const paragraphs: Paragraph[] = []
  let list = { from: -1, line: 0 }
  for (const node of topNodes(parseMarkdown(forParser(text), false).topNode)) {
    const first = indexAt(node.from)
    const own = lines.slice(first, indexAt(node.to - 1) + 1)
    while (own.length > 1 && own.at(-1)?.trim() === '') own.pop()
    const line = firstLine + first
    const level = Number(/Heading(\d)/.exec(node.name)?.[1] ?? 0)
    // Rows that lack a header are rows all the same.
    const kind = level ? 'heading' : (KINDS[node.name] ?? (own.every((row) => row.startsWith('|')) ? 'row' : 'text'))
    if (kind !== 'item' || node.parent?.from !== list.from) list = { from: node.parent?.from ?? 0, line }
    if (kind !== 'item') list.from = -1
    const shared = { kind, level, groupLine: list.line }
    if (kind !== 'row') paragraphs.push({ ...shared, line, lastLine: line + own.length - 1, text: own.join('\n') })
    else
      for (const [at, row] of own.entries())
        paragraphs.push({ ...shared, line: line + at, lastLine: line + at, text: row })
  }
  return paragraphs
}
