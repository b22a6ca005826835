/** Tells a Markdown text's prose from its code, comments and addresses. It takes time in step with the text's length. */

const spaces = (text: string) => text.replace(/[^\n]/g, ' ')

const FENCE = /^[ \t>]*(?:[-*+] (?:\d\d:\d\d )?)?(`{3,}(?!.*`)|~{3,})/
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])(?:\s|$)/
const INDENTED = /^(?: {4}|\t)/

/** The fence of the code block that is open after a line, given the one that was open before it; empty for none. */
export function fenceAfter(fence: string, line: string): string {
  const mark = FENCE.exec(line)?.[1]
  if (!fence) return mark ?? ''
  return mark?.startsWith(fence) && line.trimEnd().endsWith(mark) ? '' : fence
}

function withoutCodeBlocks(text: string): string {
  if (!/```|~~~|^(?: {4}|\t)/m.test(text)) return text
  let fence = ''
  let inList = false
  let inParagraph = false
  const lines = text.split('\n').map((line) => {
    const before = fence
    fence = fenceAfter(fence, line)
    if (before || fence) return spaces(line)
    const indented = INDENTED.test(line)
    if (indented && !inList && !inParagraph) return spaces(line)
    inParagraph = line.trim() !== ''
    if (inParagraph && !indented) inList = LIST_ITEM.test(line) || (inList && line.startsWith(' '))
    return line
  })
  return lines.join('\n')
}

/** A comment may span lines. One that is never closed is text. */
function withoutComments(text: string): string {
  const end = text.lastIndexOf('-->') + 3
  return end < 3 ? text : text.slice(0, end).replace(/<!--[\s\S]*?(?:-->|$)/g, spaces) + text.slice(end)
}

const CODE_SPAN = /(?<![`\\])(`{1,3})(?!`)[^\n]{1,1000}?(?<!`)\1(?!`)/g
const ADDRESSES = [
  /(?<=\])\([^()\n]{0,2000}(?:\([^()\n]{0,200}\)[^()\n]{0,200})?\)/, // a link's target
  /^ {0,3}\[(?!\^)[^\]\n]{1,200}\]: \S+$/, // the same, by reference
  /#(?<=\[\[[^[\]#\n]{0,200}#)[^[\]|\n]{1,200}(?=\]\]|\|)/, // the heading that a wiki link points to
  /<\/?[a-z][a-z\d]*(?:\s[^<>\n]{0,1000}=[^<>=\n]{0,1000})?\/?>/, // an HTML tag
  /\b(?:[a-z][a-z\d+-]{1,20}:\/\/|www\.|mailto:)[^\s<>，。；、]+/,
  /(?<![\w.-])[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.[a-z]{2,10}\/[!-~]*/, // example.org/page
]
const ADDRESS = new RegExp(ADDRESSES.map((pattern) => pattern.source).join('|'), 'gim')

/** The text, with LF line ends, and a space for each character of code, comments, HTML tags, URLs and link targets. */
export function proseOf(text: string): string {
  const prose = withoutComments(withoutCodeBlocks(text).replace(CODE_SPAN, spaces))
  return /[[</]|www\.|mailto:/i.test(prose) ? prose.replace(ADDRESS, spaces) : prose
}

export const withoutHeadings = (text: string): string =>
  text.replace(/^ {0,3}(?:[->] )?#{1,6}[ \t].*$|^.+\n {0,3}={3,}[ \t]*$/gm, spaces)
