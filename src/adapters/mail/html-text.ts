import { Parser } from 'htmlparser2'

const UNSEEN = new Set(['head', 'style', 'script', 'title'])
const PARAGRAPHS = new Set(['p', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'blockquote'])
const LINES = new Set(['div', 'li', 'tr', 'ul', 'ol', 'pre', 'table', 'hr'])

/**
 * The text of an HTML mail, with `>` before quoted lines. The converter inside mailparser wraps lines, capitalises
 * headings and spells out links, which would change the person's words.
 */
export function htmlText(html: string): string {
  const lines: string[] = []
  const depth = { unseen: 0, blockquote: 0, pre: 0 }
  /** For each open list, its last number; NaN for bullets. */
  const lists: number[] = []
  let line = ''
  const endLine = (evenIfEmpty: boolean) => {
    const text = line.replaceAll('\u00a0', ' ')
    if (evenIfEmpty || text.trim() !== '') lines.push((depth.blockquote > 0 ? '> ' : '') + text)
    line = ''
  }
  const cross = (name: string, step: 1 | -1) => {
    if (PARAGRAPHS.has(name) || LINES.has(name)) endLine(false)
    if (PARAGRAPHS.has(name) && step < 0) endLine(true)
    if (UNSEEN.has(name)) depth.unseen += step
    if (name === 'blockquote' || name === 'pre') depth[name] += step
  }
  new Parser({
    onopentag(name, attributes) {
      cross(name, 1)
      if (name === 'br') endLine(true)
      if (name === 'td' && line !== '') line += ' '
      if (name === 'img' && /^\p{Extended_Pictographic}/u.test(attributes.alt ?? '')) line += attributes.alt
      if (name === 'ol' || name === 'ul') lists.push(name === 'ol' ? Number(attributes.start ?? 1) - 1 : Number.NaN)
      if (name === 'li') {
        const number = (lists.pop() ?? Number.NaN) + 1
        lists.push(number)
        line = Number.isNaN(number) ? '- ' : `${number}. `
      }
    },
    onclosetag(name) {
      cross(name, -1)
      if (name === 'ol' || name === 'ul') lists.pop()
    },
    ontext(text) {
      if (depth.unseen > 0) return
      const parts = depth.pre > 0 ? text.split(/\r?\n/) : [text.replace(/[ \t\r\n]+/g, ' ')]
      parts.forEach((part, at) => {
        if (at > 0) endLine(true)
        line += line === '' && depth.pre === 0 ? part.replace(/^ /, '') : part
      })
    },
  }).end(html)
  endLine(false)
  return lines.join('\n')
}
