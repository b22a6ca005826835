/**
 * Finds what a mail program puts above its copy of our mail: a block of headers, or a sentence that says who wrote.
 * Its words depend on the language, so it is known by our own name, address and subject, and by where it stands.
 */
import { QUOTED } from './copy.ts'

/** No line that a mail program writes is longer, and the patterns below are tried only on shorter ones. */
const LONGEST_LINE = 400
/** How far apart the lines of one block may be that name us. */
const BLOCK_LINES = 10

const OUR_SUBJECT = /\[etrace(?: \d{4}-\d\d-\d\d|$)|[\da-f]{20}\)/i
const OUR_NAME = /(?<![\w@.-])etrace(?![\w@-])/i
const NAME_AND_ADDRESS = /etrace["'*\s]*[<[(]\s*(?:mailto:)?[^\s@]+@/i
const HEADER = /^[^\p{L}\d]{0,6}\p{L}[^:：|\d]{0,29}[:：|]/u
const INTRODUCES = /[:：]\P{L}{0,3}$/u
const DATE = /(?<!\d)(?:19|20)\d\d(?!\d)|\d[./-]\d\d?[./-]\d\d/
const RULE = /^(?:[-_—–─=]{5,}|[-_—–─=]{2,}[^-_—–─=]{1,60}[-_—–─=]{2,})$/

/** The numbers of those lines. `copy` has the numbers of the lines that we sent. */
export function findPrefaces(reply: string[], copy: ReadonlyMap<number, string>, address: string): Set<number> {
  const lines = reply.map((line) => (line.length > LONGEST_LINE ? '…' : line.replace(QUOTED, '').trim()))
  const text = (at: number) => (copy.has(at) ? '' : (lines[at] ?? ''))
  const hasAddress = (at: number) => text(at).toLowerCase().includes(address.toLowerCase())
  const namesUs = (at: number) => hasAddress(at) || OUR_NAME.test(text(at))
  const isSubject = (at: number) => OUR_SUBJECT.test(text(at))
  const isSender = (at: number) => namesUs(at) && !isSubject(at) && HEADER.test(text(at))
  const beside = (from: number, step: 1 | -1) => {
    let at = from + step
    while (lines[at] === '' && Math.abs(at - from) < BLOCK_LINES) at += step
    return at
  }
  /** The last of the headers from `at` on, if our text comes straight after them. */
  const leadsToCopy = (from: number): number | undefined => {
    for (let at = from; at < from + BLOCK_LINES; at++) {
      if (copy.has(beside(at, 1))) return at
      if (!HEADER.test(text(at + 1)) && !(hasAddress(at + 1) || isSubject(at + 1))) return undefined
    }
    return undefined
  }

  /** Headers are either wrapped, or set apart by empty lines. */
  function isOneBlock(first: number, last: number): boolean {
    const block = lines.slice(first, last)
    return !block.includes('') || block.every((line) => line === '' || HEADER.test(line))
  }

  function headersAround(subject: number): [number, number] {
    const above = Array.from({ length: BLOCK_LINES }, (_, step) => subject - step - 1)
    const senders = above.filter((at) => isSender(at) && isOneBlock(at, subject))
    // Where the person writes to themselves, the line of the recipient has our address too.
    let first = senders.find((at) => OUR_NAME.test(text(at))) ?? senders.at(-1) ?? subject
    // The sender is shown under a name from the person's address book, or below the subject.
    if (first === subject) while (subject - first < 4 && HEADER.test(text(first - 1))) first -= 1
    const last = above.map((at) => 2 * subject - at).findLast((at) => at < subject + 3 && isSubject(at)) ?? subject
    return [first, leadsToCopy(last) ?? last]
  }

  function attributionAt(at: number): [number, number] | undefined {
    const last = namesUs(at) || DATE.test(text(at)) ? leadsToCopy(at) : undefined
    const wrapped = !DATE.test(text(at)) && (DATE.test(text(at - 1)) || /etrace"? ?<?$/i.test(text(at - 1)))
    const first = namesUs(at) && wrapped && !isSender(at) ? at - 1 : at
    const sentence = first < at ? `${text(first)} ${text(at)}` : text(at)
    if (NAME_AND_ADDRESS.test(sentence) && hasAddress(at) && (INTRODUCES.test(sentence) || last !== undefined))
      return [first, last ?? at]
    if (last === undefined) return undefined
    const isBlock = isSender(at) && last > at
    const isSentence = INTRODUCES.test(text(last)) && (hasAddress(at) || DATE.test(sentence))
    return isBlock || (isSentence && last - at < 2) ? [first, last] : undefined
  }

  const found = new Set<number>()
  for (let at = 0; at < lines.length; at++) {
    const span = found.has(at) || !text(at) ? undefined : isSubject(at) ? headersAround(at) : attributionAt(at)
    if (!span) continue
    const rule = beside(span[0], -1)
    for (let line = RULE.test(text(rule)) ? rule : span[0]; line <= span[1]; line++) found.add(line)
  }
  return found
}
