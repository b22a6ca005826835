/** What Markdown puts at the start of a line. A formatter may choose another bullet, or pad it. */
import { proseOf } from './markdown.ts'

/** Logseq writes one of these, or `DONE`, where others draw a box. */
export const UNDONE_TASK = 'TODO|LATER|NOW|DOING|WAIT(?:ING)?|CANCELL?ED'

const BULLET = String.raw`(?:(?:[-*+•]|\d{1,9}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?|\d{1,3}、)`
const HEADING = String.raw`#{1,6}[ \t]+`
const TIME = String.raw`\d\d:\d\d(?= )`
const OPENING = new RegExp(String.raw`^([ \t>]*)(?:(${BULLET})(?=(${TIME})?)|(${HEADING}))?`)
const MARKS = new RegExp(String.raw`^[ \t>]*(?:${BULLET}|${HEADING})`, 'gm')
const ALL_BUT_WORDS = new RegExp(
  String.raw`^[ \t>]*(?:${BULLET}(?:${TIME})?|${HEADING}|[-=|:][-=|: \t]+$)|^[ \t]*>[ \t>]*`,
  'gm',
)

/** `length` is that of the indent and marks. `time` is the one that `note add` puts after a top-level bullet. */
export function openingOf(line: string): { length: number; isItem: boolean; isHeading: boolean; time?: string } {
  const [marks = '', indent, bullet, time, heading] = OPENING.exec(line) ?? []
  return { length: marks.length, isItem: !!bullet, isHeading: !!heading, time: indent ? undefined : time }
}

export const withoutLineMarks = (text: string, instead: string): string => text.replace(MARKS, instead)

/** The words alone: no comments, bullets, heading signs, rules, or times of `note add`. */
export const plainText = (text: string): string =>
  (/<!--|%%/.test(text) ? proseOf(text, ['comment']) : text).replace(ALL_BUT_WORDS, '')
