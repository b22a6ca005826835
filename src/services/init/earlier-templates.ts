/** A template changes over the years, or lives in a plug-in's settings. The notes that were left empty show what it was. */
import { join } from 'node:path'
import { groupBy } from '../../core/order.ts'
import { splitFrontMatter } from '../../document/front-matter.ts'
import { saysNothing, templateTest, undated } from '../../document/unwritten.ts'
import { readIfAny } from '../../store/disk.ts'
import type { Family } from './families.ts'

/** A line in fewer notes than this may be the person's own. */
const REPEATED = 3
const MOST_LINES = 200

const HEADING = /^(?:- )?#{1,6} /
/** Lines that ask for something or lead somewhere. None of them can hold a value. */
const FORM_LINE = new RegExp(
  [
    HEADING,
    /[:?：？][*_]*$/,
    /^[-*+] \[ \] /,
    /^(?:[-*_]{3,}|>|> ?\[!\w+\].*|<!--.*-->|%%.*%%|\*\*[^*\d]+\*\*|#(?:daily|journal)\S*)$/i,
    /^(?:[^\p{L}\p{N}[]*\[\[[^\]]*(?:\d{4}|\.base)[^\]]*\]\])+[^\p{L}\p{N}]*$/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'iu',
)
const ABOUT_THE_FILE =
  /^(?:tags?|alias(?:es)?|type|cssclass(?:es)?|title|date|week|month|created|modified|updated)\b.*(?:\n\s*- .*)*/gim
const QUERY = /^```(?:dataview|tasks|query)[\s\S]*?^```/gm

const linesOf = (text: string) => (text.match(/\S.*/g) ?? []).map((line) => line.trimEnd())

/** A note's lines, if it is a form with headings and nothing filled in. */
function emptyForm(text: string, isKnown: (line: string) => boolean): string[] | undefined {
  const { yaml, body } = splitFrontMatter(text.replaceAll('\r', ''))
  const free = linesOf(yaml.replace(ABOUT_THE_FILE, '') + body.replace(QUERY, ''))
  const isEmpty = free.every((line) => FORM_LINE.test(line) || isKnown(line))
  const hasSections = isEmpty && free.some((line) => HEADING.test(line) && !saysNothing(line))
  return hasSections ? linesOf(text).filter((line) => !isKnown(line)) : undefined
}

/** The lines that such notes have beyond today's template, with `{{date}}` where they differ from day to day. */
export function earlierTemplateLines(root: string, notes: Family['notes'], template: string, locale: string): string[] {
  const isKnown = templateTest(template, locale)
  const texts = notes.map(({ path, day }) => ({
    year: day.slice(0, 4),
    text: new TextDecoder().decode(readIfAny(join(root, path))),
  }))
  const keyOf = (line: string, year: string) => (line.includes(year) ? `{{date}}${undated(line)}` : line)
  const forms = texts
    .map(({ text, year }) => (emptyForm(text, isKnown) ?? []).map((line) => ({ line, key: keyOf(line, year) })))
    .filter((form) => form.length > 0)
  if (forms.length === 0) return []
  const counts = new Map(forms.flat().map(({ key }) => [key, 0]))
  for (const { text, year } of texts)
    for (const key of new Set(linesOf(text).map((line) => keyOf(line, year))))
      if (counts.has(key)) counts.set(key, (counts.get(key) ?? 0) + 1)
  const repeated = forms.filter((form) => form.every(({ key }) => (counts.get(key) ?? 0) >= REPEATED))
  return [...groupBy(repeated.flat(), ({ key }) => key)]
    .map(([key, [{ line = key } = {}]]) => (line === key ? line : line.replace(/\d[\d:T-]*/g, '{{date}}')))
    .slice(0, MOST_LINES)
}
