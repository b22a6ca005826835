/** What a text leaves open, and so would swallow the rest of a note where that is rendered. */
import { parseMarkdown } from './markdown-parser.ts'

const VOID_TAGS = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/
/** A line of the note that follows the text. */
const BELOW = 'below'

function openTag(html: string): string | undefined {
  const open: string[] = []
  for (const [, slash, typed = ''] of html.matchAll(/<(\/?)([a-z][a-z\d-]*)(?=[\s/>])[^<>]*>?/gi)) {
    const name = typed.toLowerCase()
    if (!slash && !VOID_TAGS.test(name)) open.push(name)
    else if (slash && open.at(-1) === name) open.pop()
  }
  return open[0]
}

/** Names it, for a message; undefined if all is closed. */
export function unclosedIn(given: string): string | undefined {
  if (!/```|~~~|<|%%|\$\$/.test(given)) return undefined
  const text = `${given.replace(/\r\n?/g, '\n')}\n\n${BELOW}`
  const tree = parseMarkdown(text, true)
  if (tree.topNode.lastChild?.name === 'FencedCode') return 'code fence'
  let [html, prose, from] = ['', '', 0]
  let isCutOff = false
  tree.iterate({
    enter({ name, from: start, to }) {
      if (name === 'HTMLTag' || name === 'HTMLBlock') html += `${text.slice(start, to)}\n`
      if (name === 'HTMLBlock') isCutOff ||= /<[a-z][^>]*$/i.test(text.slice(start, to))
      if (!/^(?:FencedCode|CodeBlock|InlineCode|Escape)$/.test(name)) return true
      prose += text.slice(from, start)
      from = to
      return false
    },
  })
  prose += text.slice(from)
  const isOdd = (mark: RegExp) => (prose.match(mark)?.length ?? 0) % 2 === 1
  if (prose.lastIndexOf('<!--') > prose.lastIndexOf('-->')) return 'comment (<!--)'
  if (isOdd(/%%/g)) return 'comment (%%)'
  if (/^ *\$\$/m.test(prose) && isOdd(/\$\$/g)) return 'formula ($$)'
  const tag = openTag(html.replace(/<!--[\s\S]*?-->/g, ''))
  if (tag) return `HTML element (<${tag}>)`
  return isCutOff || tree.topNode.lastChild?.name !== 'Paragraph' ? 'HTML tag' : undefined
}

export const unclosedProblem = (field: string, text: string): string[] => {
  const open = unclosedIn(text)
  return open ? [`${field}: an unclosed ${open} would hide the person's words below it`] : []
}

export const UNCLOSED_HINT = 'close it, leave it out, or put a backslash ahead of it'
