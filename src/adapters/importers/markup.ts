/** Turns the simple HTML of diary apps into Markdown. */
import { Parser } from 'htmlparser2'

const EMPHASIS = new Map(Object.entries({ b: '**', strong: '**', i: '*', em: '*', s: '~~', strike: '~~', del: '~~' }))
const BLOCK = /^(?:p|div|ul|ol|blockquote|h[1-6]|tr)$/

/** Takes a parser's events, and gives the text at the end. */
export function markdownWriter() {
  const pieces: string[] = []
  /** For each open list, the number of its last item; null if it has bullets. */
  const lists: (number | null)[] = []
  const opened: { at: number; href?: string }[] = []
  /** Line ends that are owed before any more text. */
  let breaks = 0

  function write(text: string): void {
    if (breaks > 0 && text.trim() === '') return
    pieces.push('\n'.repeat(breaks), breaks > 0 && lists.length === 0 ? text.trimStart() : text)
    breaks = 0
  }

  function open(name: string, attributes: Record<string, string>): void {
    if (name === 'br') pieces.push('\n')
    else if (BLOCK.test(name) && lists.length === 0) breaks = 2
    if (name === 'ul' || name === 'ol') lists.push(name === 'ol' ? 0 : null)
    if (name === 'li') {
      const last = lists.at(-1)
      if (typeof last === 'number') lists[lists.length - 1] = last + 1
      breaks ||= 1
      write(
        '   '.repeat(Math.min(8, Math.max(0, lists.length - 1))) + (typeof last === 'number' ? `${last + 1}. ` : '- '),
      )
    }
    if (name === 'a' || EMPHASIS.has(name)) opened.push({ at: pieces.length, href: attributes.href })
  }

  /** Markdown's marks must touch their words, and cannot span paragraphs. */
  function wrap(name: string): void {
    const { at = pieces.length, href } = opened.pop() ?? {}
    if (opened.length > 8) return
    const whole = pieces.splice(at).join('')
    const words = whole.trim()
    const mark = words.includes('\n\n') ? '' : (EMPHASIS.get(name) ?? '')
    const marked = href && href !== words ? `[${words}](${href})` : mark + words + mark
    pieces.push(words ? whole.replace(words, () => marked) : whole)
  }

  function close(name: string): void {
    if (name === 'ul' || name === 'ol') lists.pop()
    if (name === 'a' || EMPHASIS.has(name)) wrap(name)
    else if (name === 'li') breaks ||= 1
    else if (BLOCK.test(name) && lists.length === 0) breaks = 2
  }

  return { open, write, close, text: () => pieces.join('').trim() }
}

const NOT_A_TAG =
  /<(?!\/?(?:br|b|i|u|s|strong|em|strike|del|p|div|span|font|a|ul|ol|li|blockquote|h[1-6])(?: ?\/| [a-z-]{1,20}=[^<>]{0,2000})?>)/gi

/** For a note that may or may not be HTML: `I <3 you` and `<name>` stay as they were typed. */
export function noteMarkdown(note: string): string {
  if (!/[<&]/.test(note)) return note.trim()
  const writer = markdownWriter()
  const escaped = note.replace(NOT_A_TAG, '&lt;').replace(/&(?!#?\w{1,10};)/g, '&amp;')
  new Parser({ onopentag: writer.open, ontext: writer.write, onclosetag: writer.close }).end(escaped)
  return writer.text()
}
