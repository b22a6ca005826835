/** Finds the notes that some texts may have been copied from. It reads every note, so it works on bytes. */
import { type Day, dayNumber } from '../core/days.ts'
import { systemCode } from '../core/errors.ts'
import { PRIVATE_MARK } from '../document/private-marks.ts'
import type { Journal } from './journal.ts'
import { PIECE, SHORTEST_QUOTE } from './pieces.ts'
import { NEAR_DAYS, QUOTE_ON_ANY_DAY } from './private-index.ts'

export interface DatedText {
  text: string
  near: Day
}

interface Letters {
  /** Letters and digits alone, in lower case and UTF-8. */
  letters: Buffer
  /** The places before which a sentence or a clause may start or end. */
  edges: Uint8Array
}

/** Stands for the runs of a note that cannot be read, and that may hold anything once it can. */
export const UNREAD = ''

const SPACE = 32
const isDigit = (byte: number) => byte >= 48 && byte <= 57
const isLetter = (byte: number) => byte >= 128 || (byte >= 97 && byte <= 122) || isDigit(byte)

function lettersIn(given: string): Letters {
  let text = given.toLowerCase()
  if (text.includes('private')) text = text.replace(new RegExp(PRIVATE_MARK, 'gim'), '#')
  if (Buffer.byteLength(text) > text.length) text = text.replace(/[^\p{ASCII}\p{L}\p{N}]/gu, ',').replaceAll('ς', 'σ')
  const bytes = Buffer.from(text)
  const edges = new Uint8Array(bytes.length + 1)
  let length = 0
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number
    if (isLetter(byte)) bytes[length++] = byte
    else if (byte !== SPACE || isDigit(bytes[length - 1] ?? 0)) edges[length] = 1
  }
  edges[0] = edges[length] = 1
  return { letters: bytes.subarray(0, length), edges }
}

/** All of a day's files, private or not; undefined if one cannot be read. */
function lettersOf(whole: Journal, day: Day): Letters | undefined {
  try {
    return lettersIn(whole.noteFiles(day).map(whole.readFile).join('\n'))
  } catch (error) {
    if (systemCode(error)) return undefined
    throw error
  }
}

export const holdsAll = (whole: Journal, day: Day, runs: string[]): boolean => {
  const letters = lettersOf(whole, day)?.letters
  return letters !== undefined && runs.every((run) => letters.includes(run, 0, 'latin1'))
}

const BITS_A_LETTER = 2
const SLOTS = 1 << (BITS_A_LETTER * SHORTEST_QUOTE)
/** A hash of the last `SHORTEST_QUOTE` letters, since the bits of earlier ones have moved out of it. */
const rolled = (hash: number, byte: number) =>
  ((hash << BITS_A_LETTER) ^ (Math.imul(byte, 0x9e3779b1) >>> 12)) & (SLOTS - 1)

/** For each such note, the runs of letters that it shares with a text, and that would be a quote if they were private. */
export function sourcesOf(whole: Journal, texts: DatedText[]): Map<Day, string[]> {
  // Each run of the shortest length is numbered from 1. `latest` has the last with each hash, and `earlier` the others.
  const latest = new Int32Array(SLOTS)
  const openings = [{ copy: Buffer.alloc(0) as Buffer, start: 0, near: 0, earlier: 0 }]
  for (const { text, near } of texts) {
    const copy = lettersIn(text).letters
    copy.reduce((before, byte, at) => {
      const [hash, start] = [rolled(before, byte), at + 1 - SHORTEST_QUOTE]
      if (start >= 0)
        latest[hash] = openings.push({ copy, start, near: dayNumber(near), earlier: latest[hash] ?? 0 }) - 1
      return hash
    }, 0)
  }

  function sharedRuns({ letters, edges }: Letters, day: number): string[] {
    const runs = new Set<string>()
    for (let end = 1, hash = 0; end <= letters.length; end++) {
      hash = rolled(hash, letters[end - 1] as number)
      const from = end - SHORTEST_QUOTE
      for (let next = latest[hash]; next && from >= 0; ) {
        const { copy, start, near, earlier } = openings[next] as (typeof openings)[number]
        next = earlier
        if (from > 0 && start > 0 && letters[from - 1] === copy[start - 1]) continue
        let length = 0
        while (from + length < letters.length && letters[from + length] === copy[start + length]) length++
        const shortest = Math.abs(day - near) <= NEAR_DAYS ? SHORTEST_QUOTE : QUOTE_ON_ANY_DAY
        if (length < shortest) continue
        // Less than a piece is a quote only if it is a whole sentence or clause.
        if (length >= PIECE || edges.lastIndexOf(1, from + length) - edges.indexOf(1, from) >= shortest)
          runs.add(letters.toString('latin1', from, from + length))
      }
    }
    return [...runs]
  }

  const sources = new Map<Day, string[]>()
  for (const day of whole.noteDays()) {
    const letters = lettersOf(whole, day)
    const runs = letters && sharedRuns(letters, dayNumber(day))
    if (runs?.length !== 0) sources.set(day, runs ?? [UNREAD])
  }
  return sources
}
