/** Markdown as Notion's blocks. Whatever has no counterpart there becomes plain text, so no word is lost. */
import type { MarkedToken, Token, Tokens } from 'marked'
import { cutRuns, fitsOneBlock, LIMITS, type PageBlock, textBlocks } from './blocks.ts'
import { inlineRuns, inlineTokens, newLexer, webAddress, withoutComments } from './inline.ts'

/** The chart that an image's address points to, if it is one. */
export type FindChart = (href: string) => PageBlock['chart']

const LANGUAGES = new Set(
  'bash c css go html java javascript json markdown python rust shell sql typescript yaml'.split(' '),
)
/** Lists and quotes nested deeper than this many columns would overflow the parser's stack. */
const TOO_DEEP = /^(?:[ \t>*+-]|\d{1,9}[.)]){120}(?![ \t*-]*$)/m

export function codeBlocks(text: string, info = ''): PageBlock[] {
  const known = LANGUAGES.has(info)
  const label = info && !known ? textBlocks('paragraph', [{ text: info, code: true }]) : []
  return [...label, ...textBlocks('code', [{ text }], { language: known ? info : 'plain text' })]
}

function paragraph(text: string, findChart: FindChart): PageBlock[] {
  const tokens = text.startsWith('![') ? (inlineTokens(text) as MarkedToken[]) : []
  const [image] = tokens
  if (tokens.length === 1 && image?.type === 'image' && !image.title && image.text.length <= LIMITS.textLength) {
    const source = /^http/i.test(image.href) ? { url: webAddress(image.href) } : { chart: findChart(image.href) }
    if (source.url ?? source.chart)
      return [{ type: 'image', ...source, runs: cutRuns([{ text: image.text }]), children: [] }]
  }
  return text.trim() === '' ? [] : textBlocks('paragraph', inlineRuns(text))
}

/** A list item or a quote: its first paragraph is its own text, and the rest are its children. */
function container(type: string, tokens: Token[], findChart: FindChart, fields?: PageBlock['fields']): PageBlock[] {
  const inside = blocksOf(tokens, findChart)
  const own = inside[0]?.type === 'paragraph' ? inside.shift()?.runs : undefined
  return textBlocks(type, own ?? [], fields, inside)
}

function list({ items, ordered }: Tokens.List, findChart: FindChart): PageBlock[] {
  const numbers = items.map((item) => /\d+/.exec(item.raw)?.[0])
  // Notion numbers from 1, which would turn "1984. A good year" into something else.
  const renumbered = ordered && !numbers.every((number, at) => number === '1' || number === String(at + 1))
  return items.flatMap((item) => {
    if (renumbered) return paragraph(item.raw.trim(), findChart)
    if (!item.task) return container(ordered ? 'numbered_list_item' : 'bulleted_list_item', item.tokens, findChart)
    const inside = newLexer().blockTokens(item.text.replace(/^\[[ xX]\] +/, ''))
    return container('to_do', inside, findChart, { checked: item.checked === true })
  })
}

/** The cells are split here, since marked drops those beyond the header's last. */
export function tableCells(source: string): string[][] {
  const [header = '', , ...rows] = source.trim().split('\n')
  return [header, ...rows].map((row) =>
    row
      .trim()
      .replace(/^\||(?<!\\)\|$/g, '')
      .split(/(?<!(?<!\\)\\)\|/)
      .map((cell) => cell.trim().replaceAll('\\|', '|')),
  )
}

function table(source: string): PageBlock[] {
  const texts = tableCells(source)
  const width = texts.reduce((widest, row) => Math.max(widest, row.length), 0)
  if (width > LIMITS.items) return codeBlocks(source.trim())
  const rows = texts.map((row) => Array.from({ length: width }, (_, at) => cutRuns(inlineRuns(row[at] ?? ''))))
  if (!rows.every((cells) => fitsOneBlock(cells.flat()))) return codeBlocks(source.trim())
  const children = rows.map((cells) => ({ type: 'table_row', cells, children: [] }))
  return [{ type: 'table', fields: { table_width: width, has_column_header: true, has_row_header: false }, children }]
}

function blocksOf(tokens: Token[], findChart: FindChart): PageBlock[] {
  return (tokens as MarkedToken[]).flatMap((token): PageBlock[] => {
    switch (token.type) {
      case 'space':
        return []
      case 'heading':
        return textBlocks(`heading_${Math.min(token.depth, 3)}`, inlineRuns(token.text))
      case 'code':
        return codeBlocks(token.text, token.lang)
      case 'hr':
        return [{ type: 'divider', children: [] }]
      case 'blockquote':
        return container('quote', token.tokens, findChart)
      case 'list':
        return list(token, findChart)
      case 'table':
        return table(token.raw)
      case 'paragraph':
      case 'text':
        return paragraph(token.text, findChart)
      default:
        return paragraph(withoutComments(token.raw).trim(), findChart)
    }
  })
}

export function markdownBlocks(markdown: string, findChart: FindChart): PageBlock[] {
  if (TOO_DEEP.test(markdown)) return codeBlocks(withoutComments(markdown).trim())
  return blocksOf(newLexer().blockTokens(markdown), findChart)
}
