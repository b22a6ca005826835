/** The units that `recall` ranks: the person's own paragraphs, list items and lines. Never the AI's text. */
import { documentOf } from '../../document/document.ts'
import type { Note } from '../../document/note.ts'
import { WITHHELD } from '../../document/private.ts'
import { frontMatters } from '../../document/words.ts'
import { LOGGED_REMARKS, TABLE_REMARKS } from '../ratings/writing.ts'

export interface Passage {
  /** Null for a remark that was given with a rating. */
  line: number | null
  /** As it is written, without its bullet. */
  text: string
  /** The text without its label. */
  body: string
  /** The heading above it, and a label that opens it, such as `Work:`. */
  labels: string
}

const BULLET = /^[\s>]*(?:[-*+]|\d{1,9}[.)])\s+/
const LABEL = /^(?:\d\d?:\d\d )?[*_]*(\p{L}[^\s:：]*(?: [^\s:：]+){0,2})(?:::?[*_]* |：)(?=.*\p{L})/u
/** A line this short, or one that ends a sentence, was not broken by wrapping. */
const WRAPPED = /^.{50,}[^.!?。！？…)"”\s]\s*$/
const HAS_WORDS = /[\p{L}\p{N}\p{Extended_Pictographic}]/u

/** A paragraph's lines, with those that only wrapping has parted joined again. */
function unwrapped(text: string, firstLine: number): { line: number; text: string }[] {
  const lines = text.split('\n')
  const parts: { line: number; text: string }[] = []
  for (const [at, line] of lines.entries()) {
    const last = parts.at(-1)
    if (last && !BULLET.test(line) && WRAPPED.test(lines[at - 1]?.slice(-200) ?? '')) last.text += ` ${line.trim()}`
    else parts.push({ line: firstLine + at, text: line.replace(BULLET, '').trim() })
  }
  return parts.filter(({ text }) => HAS_WORDS.test(text) && !text.includes(WITHHELD))
}

export function passagesOf(note: Note): Passage[] {
  const { yaml, paragraphs } = documentOf(note)
  const passages: Passage[] = []
  const add = (text: string, firstLine: number, heading: string, isRemark = false) => {
    for (const part of unwrapped(text, firstLine)) {
      const [label = '', name = ''] = LABEL.exec(part.text.slice(0, 200)) ?? []
      passages.push({
        line: isRemark ? null : part.line,
        text: part.text,
        body: part.text.slice(label.length),
        labels: `${heading} ${name}`,
      })
    }
  }
  if (paragraphs.length > 0 || !yaml?.startsWith('private:'))
    for (const each of frontMatters(note)) add(each.yaml, each.line, '')
  let under = { block: '', heading: '' }
  for (const { kind, block, line, text } of paragraphs) {
    if (kind === 'heading' || block !== under.block) under = { block, heading: kind === 'heading' ? text : '' }
    add(text, line, kind === 'heading' ? '' : under.heading, block === LOGGED_REMARKS || block === TABLE_REMARKS)
  }
  return passages
}
