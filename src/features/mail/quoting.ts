/** Separates what a person typed in a reply from the mail that it quotes, and from what their program added. */
import { questionIdIn } from '../loop/entries.ts'
import { findCopy, QUOTED } from './copy.ts'
import { findPrefaces } from './preface.ts'

/** A line that the person typed, and the quoted question or decision that it stands under, if any. */
export interface TypedLine {
  text: string
  under: string | null
}

const DEVICE_LINE =
  /^(?:Sent from my (?:iPhone|iPad|Galaxy)|(?:Get|Sent from) (?:Outlook|Mail) for (?:iOS|Android|Mac|Windows)\s?(?:<\S+>)?|获取\s?Outlook for \w+\s?(?:<\S+>)?|(?:发自|来自)我的\s?(?:iPhone|iPad))$/
const LIST_NUMBER = /^\s*\d{1,3}[.)．、）]/
const OPENS_A_DECISION = /^\s*(?:\d{1,3}[.)]\s*)?\[(D-[\w.:-]+)\]/
const OPENS_THE_CLOSING = /^\s*\*\s+\*\s+\*/

/** The question or decision that a quoted line belongs to. A decision may quote an answer, tag and all. */
function itemAt(line: string, before: string | null): string | null {
  if (OPENS_THE_CLOSING.test(line)) return null
  return OPENS_A_DECISION.exec(line)?.[1] ?? (before?.startsWith('D-') ? before : (questionTagOf(line) ?? before))
}

const ENTITIES: Record<string, string> = { '&nbsp;': ' ', '&gt;': '>', '&lt;': '<', '&quot;': '"', '&amp;': '&' }

/** QQ Mail leaves HTML entities in its plain text. One after our address tells them from ones that were typed. */
const withoutEntities = (reply: string, sender: string) =>
  reply.includes(`${sender}&gt;`) ? reply.replace(/&\w{2,4};/g, (entity) => ENTITIES[entity] ?? entity) : reply

/** `sender` is our address. `sentText` is the mail that is being answered, and `stored` the earlier replies to it. */
export function typedLines(reply: string, sender: string, sentText: string, stored: string[] = []): TypedLine[] {
  const lines = withoutEntities(reply, sender).split(/\r\n|\r|\n/)
  const copy = findCopy(lines, sentText)
  const storedLines = new Set(stored.flatMap((text) => text.split('\n')).map((line) => line.replace(QUOTED, '').trim()))
  storedLines.delete('')
  lines.forEach((line, at) => {
    if (QUOTED.test(line) && storedLines.has(line.replace(QUOTED, '').trim())) copy.set(at, '')
  })
  const prefaces = findPrefaces(lines, copy, sender)
  const isOwn = (at: number) => !copy.has(at) && !prefaces.has(at) && !DEVICE_LINE.test(lines[at]?.trim() ?? '')
  const isEmpty = (at: number) => lines[at]?.replace(QUOTED, '').trim() === ''
  const isOwnQuotation = (at: number) => isOwn(at) && !isEmpty(at) && QUOTED.test(lines[at] ?? '')
  let under: string | null = null
  return lines.map((line, at) => {
    if (copy.has(at)) under = itemAt(line.replace(QUOTED, ''), under)
    const kept = isOwn(at) && (!isEmpty(at) || (isOwnQuotation(at - 1) && isOwnQuotation(at + 1)))
    return { text: kept ? line.trimEnd() : (copy.get(at) ?? ''), under }
  })
}

export const questionTagOf = (line: string): string | null => questionIdIn(line.replace(LIST_NUMBER, ''))
