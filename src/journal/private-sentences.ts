/** The parts of a note's private text that someone might quote by themselves, as `letterBytes`. */
import { documentOf } from '../document/document.ts'
import { UNDONE_TASK } from '../document/line-marks.ts'
import type { Note } from '../document/note.ts'
import { privacyOf } from '../document/private.ts'
import { letterBytes, openWordsOf, privateParagraphs } from '../document/public-note.ts'
import { SHORTEST_QUOTE } from './pieces.ts'

/** A clause or a line needs so many letters to tell, and so does a sentence far from its own day. */
export const QUOTE_ON_ANY_DAY = 20

const SENTENCE_END = /[.!?;:]["'”’)*_]*(?:\s|$)|[。！？；：|]|\n\s*(?:[-*+>]|\d+\.)\s|^\W*\d\d:\d\d /
const CLAUSE_END = /[,，、—(（)）]/
/** Many write a sentence a line, and Chinese with a space for a full stop. */
const LINE_END = /\n|(?<=[\u3040-\u9fff])\s(?=[\u3040-\u9fff])/
const TRAILING_TAGS = /(?:\s[#＃]\S+){1,9}\s*$/
/** A box, a callout's kind, a date, a time, Logseq's state of a task, a tag or a property's name. */
const OPENING = new RegExp(
  String.raw`^[\s>]*(?:(?:[-*+•]|\d+[.)]) +|\d+、)?(?:[*_]*(?:\[[^\]\n]{1,24}\]:?(?![([\]])|\d\d?:\d\d(?: ?[ap]m)?|DONE|${UNDONE_TASK}|[#＃]\S+|[\w-]+::)[*_]*[ \t]+){0,6}`,
  'gm',
)

/** As it is read out, without what Markdown and the apps put around the words. */
const asRead = (text: string) =>
  text
    .replace(/\[([^[\]\n]*)\]\([^()\s]*\)|\[\[[^[\]|\n]*\|([^[\]\n]*)\]\]/g, '$1$2')
    .replace(OPENING, (opening) => (opening.trim() === '' ? opening : '|'))
    .replace(/\[\^[^\]\s]*\]|\s\^[\w-]+/g, '')
    .replace(/ [-–] /g, '|')

export function privateSentences(note: Note): string[] | undefined {
  const { whole, passages } = privacyOf(note)
  if (passages.length === 0) return undefined
  const texts = privateParagraphs(note).flatMap((text) => [...new Set([text, asRead(text)])])
  const sentences = texts.flatMap((text) => text.split(SENTENCE_END))
  const properties = whole ? (documentOf(note).yaml ?? '').split(/^\s*[\w -]+:|[.!?。！？\n]/m) : []
  const parts = [...properties, ...sentences.flatMap((text) => [...text.split(CLAUSE_END), ...text.split(LINE_END)])]
  const untagged = (text: string) => letterBytes(text.replace(TRAILING_TAGS, ''))
  const long = parts.flatMap((text) => [letterBytes(text), untagged(text)])
  const all = new Set([...sentences.map(untagged), ...long.filter(({ length }) => length >= QUOTE_ON_ANY_DAY)])
  const open = openWordsOf(note)
  return [...all].filter((sentence) => sentence.length >= SHORTEST_QUOTE && !open.includes(sentence))
}
