/** Markdown's inline formatting as Notion's runs. What Notion cannot show stays as it was typed. */
import { Parser } from 'htmlparser2'
import { Lexer, type MarkedToken, type Token, Tokenizer } from 'marked'
import { LIMITS, type Run } from './blocks.ts'

/** marked's time grows with the square of the marks in a paragraph; one with more than this is sent as typed. */
const MOST_MARKS = 1000

/** `[Q-20260302-1]: calm` is an answer, which marked would swallow as the definition of a link. */
class WithoutDefinitions extends Tokenizer {
  override def = () => undefined
}

export const newLexer = () => new Lexer({ gfm: true, tokenizer: new WithoutDefinitions() })

/** An address that Notion accepts, as it will give it back. */
export function webAddress(href: string): string | undefined {
  const url = /^(?:https?:\/\/|mailto:)/i.test(href) && URL.canParse(href) ? new URL(href).href : undefined
  return url && url.length <= LIMITS.textLength ? url : undefined
}

function decodeEntity(entity: string): string {
  let text = ''
  new Parser({ ontext: (part) => (text += part) }).end(entity)
  return text
}

export function withoutComments(html: string): string {
  const closed = html.lastIndexOf('-->') + 3
  return closed < 3 ? html : html.slice(0, closed).replace(/<!--[\s\S]*?-->/g, '') + html.slice(closed)
}

function runsOf(tokens: Token[], style: Omit<Run, 'text'>): Run[] {
  return (tokens as MarkedToken[]).flatMap((token): Run[] => {
    const plain = (text: string) => [{ ...style, text }]
    switch (token.type) {
      case 'strong':
        return runsOf(token.tokens, { ...style, bold: true })
      case 'em':
        return runsOf(token.tokens, { ...style, italic: true })
      case 'del':
        // One tilde is a range or "about" far more often than a deletion.
        return token.raw.startsWith('~~') ? runsOf(token.tokens, { ...style, strikethrough: true }) : plain(token.raw)
      case 'codespan':
        return [{ ...style, code: true, text: token.text }]
      case 'link':
      case 'image': {
        const link = webAddress(token.href)
        const title = token.title ? plain(` (${token.title})`) : []
        if (!link) return [...plain(token.text ? `${token.text} (${token.href})` : token.href), ...title]
        const label =
          token.type === 'link' && token.text
            ? runsOf(token.tokens, { ...style, link })
            : [{ ...style, link, text: token.text || link }]
        return [...label, ...title]
      }
      case 'br':
        return plain('\n')
      case 'escape':
        return plain(token.text)
      case 'html':
        return plain(/^<br\s?\/?>$/i.test(token.raw) ? '\n' : withoutComments(token.raw))
      default:
        return plain(token.raw.replace(/&#?\w{1,32};/g, decodeEntity))
    }
  })
}

export function inlineTokens(text: string): Token[] {
  const marks = text.match(/[*_~[<`]/g)?.length ?? 0
  return marks > MOST_MARKS ? [{ type: 'html', raw: text }] : newLexer().inlineTokens(text)
}

export const inlineRuns = (text: string, style: Omit<Run, 'text'> = {}): Run[] => runsOf(inlineTokens(text), style)
