/** Separates what a person typed in a reply from the mail that it quotes, and from what their program added. */
import { questionIdIn } from '../loop/entries.ts'

/** A line that the person typed, and the quoted question or decision that it stands under, if any. */
export interface TypedLine {
  text: string
  under: string | null
}

const QUOTED = /^\s*>[>\s]*/
const SEPARATOR = /^(?:-{2,40}\s?(?:Original(?: Message)?|原始邮件|回复的原邮件)\s?-{2,40}|_{20,})$/i
const FROM_HEADER = /^\W{0,3}(?:From|Von|De|Da|Van|发件人|寄件者|差出人)\W{0,2}[:：|]/i
const OTHER_HEADER =
  /^\W{0,3}(?:Sent|Date|To|Subject|Gesendet|Envoyé|Enviado|发送时间|发送日期|日期|收件人|主题)\W{0,2}[:：|]/i
const WROTE = /^(?:On\s.*\swrote|在.*写道|.*于.*写道)\s?[:：]$/i
const DEVICE_SIGNATURE =
  /^(?:Sent from my (?:iPhone|iPad|Android|Galaxy|Samsung|Huawei|Pixel|BlackBerry|phone|mobile)[\w ]{0,24}|(?:Get|Sent from) (?:Outlook|Mail) for \w+\s?(?:<\S+>)?|获取\s?Outlook for \w+\s?(?:<\S+>)?|(?:发自|来自)我的\s?(?:iPhone|iPad|\S{0,6}手机)|(?:发自|来自)\s?QQ邮箱)$/i
/** Only with its space is this the mark of a signature. A bare `--` is punctuation, and the text after it is kept. */
const SIGNATURE_MARK = /^--[ \u00a0]$/
const LIST_NUMBER = /^\s*\d{1,3}[.)．、）]/
const OPENS_A_DECISION = /^\s*(?:\d{1,3}[.)]\s*)?\[(D-[\w.:-]+)\]/
const OPENS_THE_CLOSING = /^\s*\* \* \*/
/** No line that a mail program writes is longer, and the patterns above are tried only on shorter ones. */
const LONGEST_ADDED_LINE = 400

/** How many lines from `at` say who wrote the quoted mail. Programs wrap that sentence over two lines. */
function attributionLength(lines: string[], at: number, sender: string): number {
  for (const length of [1, 2]) {
    const parts = lines.slice(at, at + length).map((line) => line.trim())
    const sentence = parts.join(' ')
    if (parts.includes('') || sentence.length > LONGEST_ADDED_LINE) return 0
    // Without a date or our name in it, "On Monday my sister wrote:" is the person's own line.
    if (!/\d\d|\betrace\b/.test(parts[0] ?? '') && !parts[0]?.includes(sender)) return 0
    const beforeQuote = lines.slice(at + length, at + length + 3).some((line) => QUOTED.test(line))
    const namesSender = sentence.toLowerCase().includes(sender.toLowerCase())
    if (WROTE.test(sentence) && (beforeQuote || namesSender) && (length === 1 || !standsAlone(parts[1]))) return length
    if (beforeQuote && namesSender && /[:：]$/.test(sentence) && (length === 1 || parts[0]?.includes('<')))
      return length
  }
  return 0
}

const standsAlone = (line = '') => WROTE.test(line) && /\d\d/.test(line)

function opensHeaders(lines: string[], at: number): boolean {
  const line = (lines[at] ?? '').trim()
  if (line.length > LONGEST_ADDED_LINE) return false
  const next = lines.slice(at + 1, at + 5).map((other) => other.trim())
  if (SEPARATOR.test(line)) return !line.startsWith('_') || next.some((other) => FROM_HEADER.test(other))
  return FROM_HEADER.test(line) && next.some((other) => OTHER_HEADER.test(other))
}

/** Wrapping, list numbers and Markdown marks do not survive a mail program; the letters do. */
const letters = (text: string) => text.replace(/<(?:mailto|https?):[^\s<>]{1,400}>/g, '').replace(/\P{L}+/gu, '')
const TELLING_LETTERS = 16

const unspaced = (text: string) => text.replace(/[^\S\n]+/g, '')

/** Whether a line without letters is one of the sent lines, or the end of one that was wrapped. */
function isSentMarks(sentLines: string, line: string, lineBefore = ''): boolean {
  const marks = unspaced(line)
  const lead = unspaced(lineBefore).slice(-TELLING_LETTERS / 2)
  return marks !== '' && (sentLines.includes(`\n${marks}\n`) || (lead !== '' && sentLines.includes(lead + marks)))
}

/**
 * Outlook and QQ Mail copy the mail without marking its lines. Since we know what we sent, its lines are marked here,
 * and what remains between and below them is the person's. Without the sent text, all of it counts as quoted.
 */
function markCopy(lines: string[], sentText: string | undefined): string[] {
  const sent = letters(sentText ?? '')
  const sentLines = unspaced(`\n${sentText ?? ''}\n`)
  let matched = 0
  return lines.map((line, at) => {
    const copy = letters(line)
    if (copy === '') return matched === 0 || isSentMarks(sentLines, line, lines[at - 1]) ? `> ${line}` : line
    // A header as short as "To:" must not pass for the start of our text.
    const continues = sent.startsWith(copy, matched) && (matched > 0 || copy.length >= TELLING_LETTERS / 2)
    const found = continues ? matched : copy.length < TELLING_LETTERS ? -1 : sent.indexOf(copy, matched)
    if (found >= 0) matched = found + copy.length
    return found >= 0 || matched === 0 ? `> ${line}` : line
  })
}

/** The reply with every quoted line marked by `>`, whichever way its program quotes. */
function markQuotes(lines: string[], sender: string, sentText: string | undefined): string[] {
  const marked = [...lines]
  for (let at = 0; at < lines.length; at++) {
    if (QUOTED.test(lines[at] ?? '')) continue
    const length = attributionLength(lines, at, sender)
    const marksFollow = length > 0 && lines.slice(at + length, at + length + 3).some((line) => QUOTED.test(line))
    if (marksFollow) marked.fill('>', at, at + length)
    else if (length > 0 || opensHeaders(lines, at))
      return [...marked.slice(0, at), ...markCopy(lines.slice(at), sentText)]
    if (marksFollow) at += length - 1
  }
  return marked
}

/** The question or decision that a quoted line belongs to. A decision may quote an answer, tag and all. */
function itemAt(line: string, before: string | null): string | null {
  if (OPENS_THE_CLOSING.test(line)) return null
  return OPENS_A_DECISION.exec(line)?.[1] ?? (before?.startsWith('D-') ? before : (questionTagOf(line) ?? before))
}

const ENTITIES: Record<string, string> = { '&nbsp;': ' ', '&gt;': '>', '&lt;': '<', '&quot;': '"', '&amp;': '&' }
const ESCAPED_HEADER = /^(?:-{2,40}&nbsp;|(?:发件人|From)[:：].{0,400}&(?:gt|nbsp);)/m

/** QQ Mail leaves HTML entities in its plain text. The header of its quote tells them from ones that were typed. */
const withoutEntities = (reply: string) =>
  ESCAPED_HEADER.test(reply) ? reply.replace(/&\w{2,4};/g, (entity) => ENTITIES[entity] ?? entity) : reply

/** `sender` is our address, and `sentText` the text of the mail that is being answered. */
export function typedLines(reply: string, sender: string, sentText?: string): TypedLine[] {
  const typed: TypedLine[] = []
  let under: string | null = null
  let inSignature = false
  for (const line of markQuotes(withoutEntities(reply).split(/\r\n|\r|\n/), sender, sentText)) {
    if (QUOTED.test(line)) {
      under = itemAt(line.replace(QUOTED, ''), under)
      inSignature = false
      typed.push({ text: '', under })
    } else {
      inSignature = SIGNATURE_MARK.test(line) || (inSignature && !questionTagOf(line))
      if (!inSignature && !DEVICE_SIGNATURE.test(line.trim())) typed.push({ text: line.trimEnd(), under })
    }
  }
  return typed
}

export const questionTagOf = (line: string): string | null => questionIdIn(line.replace(LIST_NUMBER, ''))
