/** Turns the simple HTML of diary apps into Markdown. */
import { compile, type FormatCallback, type HtmlToTextOptions } from 'html-to-text'

type Node = Parameters<FormatCallback>[0]

const EMPHASIS = { b: '**', strong: '**', i: '*', em: '*', s: '~~', strike: '~~', del: '~~' }
const BLOCKS = ['p', 'div', 'blockquote', 'tr', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6']

const leaves = (node: Node): Node[] =>
  node.children?.length && !BLOCKS.includes(node.name ?? '') ? node.children.flatMap(leaves) : [node]

/** Markdown's marks must touch their words, and cannot span paragraphs. */
const marked: FormatCallback = (element, walk, builder, { mark = '' }) => {
  const inside = element.children.flatMap(leaves)
  const text = inside.map(({ name, data }) => data ?? (name === 'br' ? '\n' : '\n\n')).join('')
  const words = inside.filter(({ data }) => data?.trim())
  const [first, last, href] = [words[0], words.at(-1), element.attribs?.href]
  const [open, close] = href && href !== text.trim() ? ['[', `](${href})`] : [mark, mark]
  if (first && last && (href || !text.trim().includes('\n\n'))) {
    first.data = first.data?.replace(/\S/, (letter) => open + letter)
    const end = last.data?.trimEnd() ?? ''
    last.data = end + close + last.data?.slice(end.length)
  }
  walk(element.children, builder)
}

const paragraph = { leadingLineBreaks: 2, trailingLineBreaks: 2 }

/** A converter that leaves out the elements which these selectors match. */
export function markdownConverter(skipped: string[], more: HtmlToTextOptions = {}): (html: string) => string {
  const convert = compile({
    wordwrap: false,
    limits: { maxInputLength: Infinity },
    formatters: { marked },
    selectors: [
      ...Object.entries(EMPHASIS).map(([selector, mark]) => ({ selector, format: 'marked', options: { mark } })),
      ...BLOCKS.map((selector) => ({ selector, format: 'block', options: paragraph })),
      { selector: 'a', format: 'marked' },
      { selector: 'ul', options: { itemPrefix: '- ' } },
      ...['img', ...skipped].map((selector) => ({ selector, format: 'skip' })),
    ],
    ...more,
  })
  // The library indents a numbered list by one space.
  return (html) =>
    convert(html)
      .replace(/^ (?=\d+\. )/gm, '')
      .trim()
}

const NOT_A_TAG =
  /<(?!\/?(?:br|b|i|u|s|strong|em|strike|del|p|div|span|font|a|ul|ol|li|blockquote|h[1-6])(?: ?\/| [a-z-]{1,20}=[^<>]{0,2000})?>)/gi

/** No app nests its tags like this, and a converter would run out of stack. */
export const isTooDeep = (html: string): boolean =>
  (html.match(/<(?!br|img)[a-z]/gi)?.length ?? 0) - (html.match(/<\/[a-z]/gi)?.length ?? 0) > 200

const asTyped = markdownConverter([], { preserveNewlines: true, whitespaceCharacters: '\n' })

/** For a note that may or may not be HTML: `I <3 you` and `<name>` stay as they were typed. */
export function noteMarkdown(note: string): string {
  if (!/[<&]/.test(note)) return note.trim()
  const html = note.replace(NOT_A_TAG, '&lt;').replace(/&(?!#?\w{1,10};)/g, '&amp;')
  return isTooDeep(html) ? note.trim() : asTyped(html)
}
