/** The words and punctuation of a Markdown text, with their places in it. */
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

const FENCE = /^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(`{3,}(?!.*`)|~{3,})/
const LINE_OPENER = /^[ \t>]*(?:(?:#{1,6}|[-*+]|\d{1,9}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?)/
const LINK_DEFINITION = /^ {0,3}\[[^\]^]+\]:[ \t]*\S+(?:[ \t]+["'(].*)?\s*$/
const walled = (text: string) => text.replace(/[^\n]/g, WALL)
const glazed = (text: string) => GLASS.repeat(text.length)

/** Walls in code blocks, and puts a wall between one paragraph, heading, item or cell and the next. */
function maskBlocks(text: string): string {
  let fence: string | undefined
  let afterBlank = true
  let inList = false
  const lines = text.split(/(?<=\n)/).map((line) => {
    const fenceHere = FENCE.exec(line)?.[1]
    if (fence || fenceHere) {
      fence = fence ? (fenceHere?.startsWith(fence) ? undefined : fence) : fenceHere
      return walled(line)
    }
    const blank = /^[\s>]*$/.test(line)
    const indentedCode = afterBlank && !inList && /^( {4}|\t)/.test(line)
    afterBlank = blank || indentedCode
    if (afterBlank || LINK_DEFINITION.test(line)) return WALL.repeat(line.length)
    const opener = LINE_OPENER.exec(line)?.[0]
    const heading = opener?.includes('#')
    if (opener || /^\S/.test(line)) inList = !!opener && !heading
    if (/^\s*\|/.test(line)) return line.replace(/[|\n]/g, WALL)
    if (!opener) return line.replace(/^[ \t>]+/, (indent) => ' '.repeat(indent.length))
    const rest = line.slice(opener.length)
    return walled(opener) + (heading ? rest.replace('\n', WALL) : rest)
  })
  return lines.join('')
}

/** Whichever opens first wins, so a backtick in a comment opens no code. Bounds keep an unclosed one cheap. */
const HIDDEN = new RegExp(
  [
    '<!--[^]*?(?:-->|$)',
    '%%[^]{0,2000}?%%',
    '<(?:code|pre)\\b[^]{0,2000}?</(?:code|pre)>',
    '(?<!`)(`{1,8})(?!`)[^\\0]{1,2000}?(?<!`)\\1(?!`)',
    '</?[a-zA-Z][^<>\\n]{0,500}>',
    '!?\\[\\[[^\\[\\]|\\n]{1,500}\\]\\]',
    '&#?\\w{1,10};',
  ].join('|'),
  'g',
)
const LINK_MARKUP = /\]\((?:[^()\n]|\([^()\n]{0,200}\)){0,2000}\)|\]\[[^[\]\n]{0,200}\]|\[\[[^[\]|\n]{1,500}\||!?\[|\]/g
const URL = /\b(?:https?:\/\/|www\.|mailto:)[!-~]+/g
const EMPHASIS = /\*+|~~|==|(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])|\\(?=[!-/:-@[-`{-~])/gu

/** A text of the same length, in which only prose is left. */
const maskMarkdown = (text: string): string =>
  maskBlocks(text).replace(HIDDEN, walled).replace(LINK_MARKUP, glazed).replace(URL, walled).replace(EMPHASIS, glazed)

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
