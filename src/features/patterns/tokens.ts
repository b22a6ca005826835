/** The words and punctuation of a Markdown text, with their places in it. */
import { openingOf } from '../../document/line-marks.ts'
import { markdownOf } from '../../document/markdown.ts'
import { paragraphsOf } from '../../document/paragraphs.ts'
import { NEVER_LAST } from '../rules/measure.ts'

/** Stands for what no match may touch or cross: code, comments, URLs, and the edges of paragraphs. */
const WALL = '\0'
/** Stands for markup that a match reads through: emphasis, and a link's brackets and target. */
const GLASS = '\x01'

export interface Token {
  kind: 'word' | 'mark' | 'wall'
  /** What is compared: without case, and with one spelling of the apostrophe. */
  key: string
  start: number
  end: number
}

const walled = (text: string) => text.replace(/[^\n]/g, WALL)
const glazed = (text: string) => GLASS.repeat(text.length)

/** Puts a wall between one paragraph, heading, item or cell and the next, and reads on through a quote's `>`. */
function maskBlocks(text: string): string {
  const lines = text.split(/(?<=\n)/)
  const units = paragraphsOf(text.replace(/\r(?=\n)/g, ''))
  const kinds = new Map(units.map(({ lastLine, kind }) => [lastLine - 1, kind]))
  const masked = lines.map((line, at) => {
    if (/^[\s>]*$/.test(line)) return WALL.repeat(line.length)
    const { length, isItem, isHeading } = openingOf(line)
    const edges = kinds.get(at) === 'row' ? /[|\n]/g : kinds.has(at) || isHeading ? /\n/ : /(?!)/
    const marks = (isItem || isHeading ? WALL : ' ').repeat(length)
    return marks + line.slice(length).replace(edges, WALL)
  })
  return masked.join('')
}

/** What no parser of Markdown tells apart from prose, but is none. */
const HIDDEN = /<(?:code|pre)\b[\s\S]{0,2000}?<\/(?:code|pre)>|!?\[\[[^[\]|\n]{1,500}\]\]|&#?\w{1,10};/g
const LINK_MARKUP = /\]\((?:[^()\n]|\([^()\n]{0,200}\)){0,2000}\)|\]\[[^[\]\n]{0,200}\]|\[\[[^[\]|\n]{1,500}\||!?\[|\]/g
const EMPHASIS = /\*+|~~|==|(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])|\\(?=[!-/:-@[-`{-~])/gu

/** A text of the same length, in which only prose is left. */
function maskMarkdown(text: string): string {
  const masked = maskBlocks(text)
    .replace(HIDDEN, walled)
    .replace(LINK_MARKUP, glazed)
    .replace(EMPHASIS, glazed)
    .split('')
  for (const { kind, from, to } of markdownOf(text).spans) {
    const isLinkTarget = kind === 'address' && masked.slice(from, to).every((each) => each === GLASS)
    if (kind === 'code' || kind === 'comment' || (kind === 'address' && !isLinkTarget)) masked.fill(WALL, from, to)
  }
  return masked.join('')
}

/** Chinese and Japanese are written without spaces, so each character counts as a word. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー'
const LETTERS = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`
const JOINER = "(?:['’_-]|(?<=\\d)[.,:/](?=\\d))"
const TOKEN = `([${UNSPACED}]|[#@]?${LETTERS}(?:${JOINER}${LETTERS})*)|(\\0[\\0\\s]*)|[^\\s${GLASS}]`
/** Built on first use: its Unicode classes would cost every search some milliseconds. */
let tokenRegex: RegExp | undefined

export const fold = (text: string): string => text.normalize('NFC').toLowerCase().replaceAll('’', "'")

function tokenize(masked: string): Token[] {
  tokenRegex ??= new RegExp(TOKEN, 'gu')
  return Array.from(masked.matchAll(tokenRegex), (match) => ({
    kind: match[1] ? 'word' : match[2] ? 'wall' : 'mark',
    key: fold(match[0]),
    start: match.index,
    end: match.index + match[0].length,
  }))
}

export const markdownTokens = (text: string): Token[] => tokenize(maskMarkdown(text))

/** The tokens of a pattern's literal parts, where inline markup means as little as it does in a note. */
export const literalTokens = (text: string): Token[] =>
  tokenize(text.replace(LINK_MARKUP, glazed).replace(EMPHASIS, glazed))

export function endsSentence(token: Token, before: Token | undefined): boolean {
  if (token.key === '.') return !NEVER_LAST.test(before?.key ?? '')
  return token.kind === 'wall' || /^[!?。！？…]$/.test(token.key)
}
