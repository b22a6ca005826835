/** Finds a passage by its mark, and takes it out of a text. */
import type { Day } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import { lettersOf, spellingOf, UNSPACED } from './letters.ts'
import type { Erasure, Mark } from './log.ts'

const FORGOTTEN = '[forgotten]'

/** Where a text stands. `own` is what the person typed into a file, as against a record or a quotation. */
export interface Place {
  own: boolean
  day?: Day
}

export interface Eraser {
  /** A quick test, which may say yes in vain. */
  mayHold(text: string): boolean
  erase(text: string, place: Place): string
}

const BASE = 31
/** Few enough bits to tell nothing of the words, and enough to spare nearly every SHA-256. */
const CHECK = 0x3ff

function rollingSum(letters: string): number {
  let sum = 0
  for (let at = 0; at < letters.length; at++) sum = (Math.imul(sum, BASE) + letters.charCodeAt(at)) | 0
  return sum
}

export const markOf = (letters: string, salt: string): Mark => ({
  length: letters.length,
  check: rollingSum(letters) & CHECK,
  digest: sha256(salt + letters),
})

function* occurrences(letters: string, { length, check, digest }: Mark, salt: string): Generator<number> {
  if (letters.length < length) return
  let weight = 1
  for (let at = 0; at < length; at++) weight = Math.imul(weight, BASE)
  let sum = rollingSum(letters.slice(0, length))
  for (let at = 0; at + length <= letters.length; at++) {
    if ((sum & CHECK) === check && sha256(salt + letters.slice(at, at + length)) === digest) yield at
    sum = (Math.imul(sum, BASE) + letters.charCodeAt(at + length) - Math.imul(weight, letters.charCodeAt(at))) | 0
  }
}

/** What is left of a line that held nothing else: a bullet, a time, a question's id, quotation marks. */
const WORDLESS_LINE = /^[\s>]*(?:[-*+] |\d+[.)] )?(?:\d\d:\d\d )?(?:\[Q-[\w-]+\] )?[^\p{L}\p{N}#|]*$/u

function cut(text: string, from: number, to: number, own: boolean): string {
  const end = to + (/^[.!?…。！？]*/.exec(text.slice(to))?.[0].length ?? 0)
  const [before, after] = [text.slice(0, from).replace(/[#@]$/, ''), text.slice(end)]
  const lineStart = before.lastIndexOf('\n') + 1
  const rest = /^[^\n]*\n?/.exec(after)?.[0] ?? ''
  // The tag covers the words around it too.
  if (hasPrivateTag(text.slice(before.length, end))) return `${before}${FORGOTTEN} #private${after}`
  if (!own || !WORDLESS_LINE.test(before.slice(lineStart) + rest) || /^[ \t]+\S/.test(after.slice(rest.length)))
    return before + FORGOTTEN + after
  const [above, below] = [before.slice(0, lineStart), after.slice(rest.length)]
  return above + (/\n\r?\n$/.test(above) ? below.replace(/^\r?\n/, '') : below)
}

function without(text: string, mark: Mark, salt: string, own: boolean): string {
  if (occurrences(lettersOf(text), mark, salt).next().done) return text
  const { letters, starts, ends, isEdge } = spellingOf(text)
  const found: number[] = []
  for (const at of occurrences(letters, mark, salt)) {
    const isOurOwnMark = text.startsWith(FORGOTTEN, (starts[at] ?? 0) - 1)
    if (isEdge(at) && isEdge(at + mark.length) && !isOurOwnMark && at >= (found.at(-1) ?? -mark.length) + mark.length)
      found.push(at)
  }
  return found.reduceRight((left, at) => cut(left, starts[at] ?? 0, ends[at + mark.length - 1] ?? 0, own), text)
}

export function eraserOf(erasures: Erasure[]): Eraser {
  const marksAt = ({ passage, quotes, only, spared = [] }: Erasure, { own, day }: Place): Mark[] => {
    if (only && day && day !== only && (own || spared.includes(day))) return []
    return own ? [passage] : [passage, ...quotes]
  }
  return {
    mayHold(text) {
      const letters = lettersOf(text)
      return erasures.some(({ passage, quotes, salt }) =>
        [passage, ...quotes].some((mark) => !occurrences(letters, mark, salt).next().done),
      )
    },
    erase: (text, place) =>
      erasures.reduce(
        (whole, erasure) =>
          marksAt(erasure, place).reduce((left, mark) => without(left, mark, erasure.salt, place.own), whole),
        text,
      ),
  }
}

/** A shorter run of letters may be in two texts by chance: about five words. */
const SHARED_RUN = 20
const SHARED_RUN_UNSPACED = 8

/** Changes nothing, and tells `found` of each long part of the passage that a text has. */
export function quoteFinder(passage: string, found: (letters: string, place: Place) => void): Eraser {
  const size = Math.min(
    passage.length,
    UNSPACED.test(passage.replace(/\p{Extended_Pictographic}/gu, '')) ? SHARED_RUN_UNSPACED : SHARED_RUN,
  )
  const runs = Array.from({ length: passage.length - size + 1 }, (_, at) => passage.slice(at, at + size))
  const pattern = [...new Set(runs)].map((run) => run.replace(/\W/g, (unit) => `[${unit}]`)).join('|')
  const [anyRun, nextRun] = [new RegExp(pattern), new RegExp(pattern, 'g')]
  const mayHold = (text: string) => anyRun.test(lettersOf(text))
  return {
    mayHold,
    erase(text, place) {
      const { letters, isEdge } = spellingOf(mayHold(text) ? text : '')
      for (let match = nextRun.exec(letters); match; match = nextRun.exec(letters)) {
        let [start, end] = [match.index, match.index + size]
        while (end < letters.length && passage.includes(letters.slice(start, end + 1))) end += 1
        nextRun.lastIndex = end
        while (!isEdge(start)) start += 1
        while (!isEdge(end)) end -= 1
        if (end - start >= size) found(letters.slice(start, end), place)
      }
      return text
    },
  }
}
