/** Where a Markdown text has code, comments, links, headings and checkboxes. Texts have LF line ends. */
import { parseMarkdown } from './markdown-parser.ts'

/** `address` is a URL, an HTML tag or a link's target; `label` is the inside of `[label](…)` or `[[a wiki link]]`. */
export type SpanKind = 'code' | 'comment' | 'address' | 'label' | 'heading'

/** Offsets in the text: `[from, to)`. */
export interface Span {
  kind: SpanKind
  from: number
  to: number
}

/** A list item that begins with a box. `from` and `to` enclose `text`, its first paragraph after the box. */
export interface Task {
  /** What is in the box: a space, `x`, or one of Obsidian's other states. */
  mark: string
  text: string
  from: number
  to: number
}

export interface Markdown {
  /** In no order, and they may overlap. */
  spans: Span[]
  tasks: Task[]
}

const KINDS: Record<string, SpanKind> = {
  FencedCode: 'code',
  CodeBlock: 'code',
  InlineCode: 'code',
  LinkReference: 'address',
  URL: 'address',
  LinkTitle: 'address',
}

/** What a CommonMark parser leaves as text, or inside a block of HTML. */
const BEYOND_COMMONMARK: [SpanKind, RegExp][] = [
  ['label', /(?<=(?<![#＃])\[\[)[^[\]\n]{1,400}(?=\]\])/g],
  ['address', /#(?<=\[\[[^[\]#\n]{0,200}#)[^[\]|\n]{1,200}(?=\]\]|\|)/g], // the heading that a wiki link points to
  ['address', /<\/?[a-z][a-z\d]*(?:\s[^<>\n]{0,1000}=[^<>=\n]{0,1000})?\/?>/gi],
  ['address', /\b(?:[a-z][a-z\d+-]{1,20}:\/\/|www\.|mailto:)[^\s<>，。；、]+/gi],
  ['address', /(?<![\w.-])[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.[a-z]{2,10}\/[!-~]*/gi], // example.org/page
]

/** Without one of these a text has nothing for the parser to find, so it is not loaded. */
const SYNTAX = /[`[]|~~~|^[ \t>]*(?: {4}|\t|(?:[-*+] +)?#{1,6}[ \t]|(?:=+|-+)[ \t]*$)/m
const BOX = /^\[([^\]\n])\][ \t]+/
/** `note add` puts the time ahead of a fence, which to Markdown is then none. */
const TIMED_FENCE = /(?<=^[-*+] )(\d\d:\d\d )(`{3,}|~{3,})(?=[^`\n]*$)/gm

/** The text as the parser is to see it, of the same length. */
export const forParser = (text: string): string => text.replace(TIMED_FENCE, '$2$1')

/** The text with a space for each character of these spans, but for line ends. */
export function blankSpans(text: string, spans: Pick<Span, 'from' | 'to'>[]): string {
  let kept = ''
  for (const { from, to } of spans.toSorted((a, b) => a.from - b.from)) {
    if (to <= kept.length) continue
    kept += text.slice(kept.length, from)
    kept += text.slice(kept.length, to).replace(/[^\n]/g, ' ')
  }
  return kept + text.slice(kept.length)
}

function parsed(text: string): Markdown {
  const found: Markdown = { spans: [], tasks: [] }
  if (!SYNTAX.test(text)) return found
  parseMarkdown(forParser(text), true).iterate({
    enter({ name, from, to, node }) {
      // To the parser, a footnote of one word is a link's definition.
      const kind = name.includes('Heading') ? 'heading' : text.startsWith('[^', from) ? undefined : KINDS[name]
      if (kind) found.spans.push({ kind, from, to })
      if ((name === 'Link' || name === 'Image') && node.getChild('URL')) {
        const [open, close] = node.getChildren('LinkMark')
        if (open && close) found.spans.push({ kind: 'label', from: open.to, to: close.from })
      }
      const first = name === 'ListItem' && node.firstChild?.nextSibling
      const box = first && first.name === 'Paragraph' && BOX.exec(text.slice(first.from, first.to))
      if (first && box) {
        const start = first.from + box[0].length
        found.tasks.push({ mark: box[1] ?? ' ', text: text.slice(start, first.to), from: start, to: first.to })
      }
    },
  })
  return found
}

/** HTML's and Obsidian's. They may span paragraphs, and one that is never closed is text. */
function commentsIn(text: string): Span[] {
  const spans: Span[] = []
  const lastClose = { '-->': text.lastIndexOf('-->'), '%%': text.lastIndexOf('%%') }
  for (const { 0: open, index: from } of text.matchAll(/<!--|%%/g)) {
    const close = open === '%%' ? open : '-->'
    if (from < (spans.at(-1)?.to ?? 0) || lastClose[close] < from + 2) continue
    spans.push({ kind: 'comment', from, to: text.indexOf(close, from + 2) + close.length })
  }
  return spans
}

export function markdownOf(text: string): Markdown {
  const { spans, tasks } = parsed(text)
  const code = spans.filter(({ kind }) => kind === 'code')
  const outsideCode = blankSpans(text, code)
  const comments = commentsIn(outsideCode)
  const open = blankSpans(outsideCode, comments)
  const more = (/[[</]|www\.|mailto:/i.test(open) ? BEYOND_COMMONMARK : []).flatMap(([kind, pattern]) =>
    [...open.matchAll(pattern)].map(({ 0: match, index }) => ({ kind, from: index, to: index + match.length })),
  )
  return {
    spans: [...spans, ...comments, ...more],
    tasks: tasks.filter(({ from }) => !comments.some((span) => span.from < from && from < span.to)),
  }
}

/** The text with spaces in place of what is not prose. Offsets stay. */
export const proseOf = (text: string, without: SpanKind[] = ['code', 'comment', 'address']): string =>
  blankSpans(
    text,
    markdownOf(text).spans.filter(({ kind }) => without.includes(kind)),
  )
