/** Where a note names a tracker. They are read from the person's own text, so an edit in any editor counts. */
import { documentOf } from '../../document/document.ts'
import { scalarsOf } from '../../document/front-matter.ts'
import { UNDONE_TASK } from '../../document/line-marks.ts'
import { blankSpans, markdownOf, type Span } from '../../document/markdown.ts'
import { findBlock, lineAt, type Note } from '../../document/note.ts'
import { LOGGED_REMARKS, TABLE_REMARKS } from '../ratings/writing.ts'
import { isBookkeeping, type TrackerKind, trackerName } from './names.ts'
import { isKnownUnit } from './units.ts'
import { isDateOrId, type Place, readValue, startsAsNumber, type Value } from './values.ts'

export interface Mention {
  /** In lower case, without `#` but with `@`: `run`, `@robin`, `weight`. */
  name: string
  kind: TrackerKind
  /** Null for words that are in no note. */
  line: number | null
  /** As written, if it has a value or something in a value's place. */
  text?: string
  value?: Value
  /** What stands in the value's place: a `number` that cannot be read whole, or `words`, which may be no value. */
  unread?: 'number' | 'words'
  /** Under a box that is not ticked. */
  undone?: true
  /** Written as `[[Robin]]`, which counts only if it names a person. */
  link?: true
}

/** Neither an open to-do nor a field that holds only words. */
export const isTracked = ({ kind, unread, undone }: Mention): boolean =>
  !undone && (kind !== 'field' || unread !== 'words')

type Found = Omit<Mention, 'line'> & { from: number; to: number }

function grammar(letter: string, picture: string) {
  const part = letter + picture
  const name = `[${part}](?:[${part}/-]{0,78}[${part}])?`
  // Chinese and Japanese have no spaces, so a tag may follow their characters directly.
  const notInAWord = String.raw`(?:(?<![${letter}&/\\#@=])|(?<=[\u3040-\u30ff\u3400-\u9fff]))`
  const tag = String.raw`(?=[#＃@])${notInAWord}(?:[#＃]\[\[([^[\]\n]{1,80})\]\]|[#＃](${name})|(@[${letter}](?:[${letter}/-]{0,78}[${letter}])?))([:：](?![:：]))?`
  return {
    tag: new RegExp(tag, 'gu'),
    name: new RegExp(name, 'gu'),
    key: new RegExp(`(?<![${part}#＃@:/.-])${name}(?:\\.${name})*$`, 'u'),
    words: new RegExp(`^${name}(?:(?: [&+/] |[ &'’])${name})*(?: \\([^()]{1,12}\\))?$`, 'u'),
  }
}

/** Unicode classes take milliseconds to build, so a text that does not need them goes without. */
const grammars: ReturnType<typeof grammar>[] = []
function grammarFor(text: string) {
  const wide = Number(/[\u00aa-\u200d\u2030-\uffff]/.test(text))
  grammars[wide] ??= wide
    ? grammar(String.raw`\p{L}\p{M}\p{Nd}_\u200c\u200d`, String.raw`\p{ExtPict}\p{EMod}\p{RI}\u{e0020}-\u{e007f}`)
    : grammar(String.raw`\w`, '')
  return grammars[wide]
}

const isName = (name: string) => /[a-z]/.test(name) || /[\p{L}\p{ExtPict}\p{RI}]/u.test(name)
const isColour = (tag: string) => /^(?=.*\d)[\da-f]{6}(?:[\da-f]{2})?$|^(?:fff){1,2}$/.test(tag)

const LONGEST_VALUE = 80

/** What the text after a tracker's name holds, and how much of it that takes. */
function valueIn(text: string, place: Place): Pick<Mention, 'value' | 'unread'> & { length: number } {
  if (text.trim() === '' || isDateOrId(text)) return { length: 0 }
  const read = readValue(text, place)
  if (read) {
    const { length, ...value } = read
    return { value, length }
  }
  const isSentence = place === 'alone' && /[a-z]{3} [a-z]{3}/i.test(text)
  const [shown = ''] = (place === 'tag' ? /^\S*(?: \S*\d\S*| (?:or|to|-) \S+)*/ : /^.*/).exec(text) ?? []
  return { unread: startsAsNumber(text) && !isSentence ? 'number' : 'words', length: shown.trimEnd().length }
}

/** The rest of a line, up to the next tracker. */
const restAt = (prose: string, at: number, stop = prose.length) =>
  prose.slice(at, Math.min(stop, at + LONGEST_VALUE)).replace(/(?:\n| [#＃@](?=\S)| {3}|[|\]])[\s\S]*/, '')

/** Where the quotation that a tag stands in is closed. That mark is no inch or second of its value. */
function quoteEnd(prose: string, at: number): number | undefined {
  const near = prose.slice(at, at + 2 * LONGEST_VALUE).indexOf('"')
  const before = near < 0 ? '' : prose.slice(Math.max(0, at - 500), at)
  return /(?:^|[\s(])"(?!\s)[^"\n]*$/.test(before) ? at + near : undefined
}

function tagsIn(prose: string): Found[] {
  return [...prose.matchAll(grammarFor(prose).tag)].flatMap(
    ({ 0: head, 1: long, 2: short, 3: person, 4: colon, index }) => {
      const name = trackerName(long ?? short ?? person ?? '')
      if (!isName(name) || isColour(name) || name === 'private') return []
      const end = index + head.length
      const rest = colon && !person ? restAt(prose, end, quoteEnd(prose, index)) : ''
      // After a space the sentence may simply go on, so `#sleep: 7h` is only ever reported.
      const isApart = rest.startsWith(' ')
      const { length, ...held } = valueIn(rest.trimStart(), 'tag')
      const after = !isApart ? held : held.value || held.unread === 'number' ? { unread: 'words' as const } : undefined
      const to = after && length > 0 ? end + rest.length - rest.trimStart().length + length : end
      const written = to > end && { ...after, text: prose.slice(index, to) }
      return { name, kind: person ? 'person' : 'tag', ...written, from: index, to } satisfies Found
    },
  )
}

const LINE_START = /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +(?:\[.\] +)?(?:\d\d:\d\d +)?)?/
const SENTENCE_WORD =
  /\b(?:i|we|my|then|but|so|is|was|am|felt|feel|had|got(?! up)|went(?! to)|today|now) |^(?:an?|the) |.\b(?:good|bad) |\b(?:and|with) (?!the )/i

/** A field's name has several words if they fill a bracket, or open the line and do not read as a sentence. */
function keyIn(before: string): { key: string; start: number; closer?: string } | undefined {
  const { key, words } = grammarFor(before)
  const withoutEmphasis = (text: string) => text.replace(/[*=~]+|(?<!\w)_+|_+(?!\w)/g, '').trim()
  const bracket = /[[(]([^[\]()]{1,80})$/.exec(before)
  if (bracket && words.test(withoutEmphasis(bracket[1] ?? '')))
    return {
      key: withoutEmphasis(bracket[1] ?? ''),
      start: bracket.index + 1,
      closer: bracket[0].startsWith('(') ? ')' : ']',
    }
  const start = LINE_START.exec(before)?.[0].length ?? 0
  // A picture ahead of a name only adorns it.
  const opening = withoutEmphasis(before.slice(start)).replace(
    /^(?:[\u2190-\u2bff\ud800-\udfff]|\ufe0f|\u200d)+ (?=\S)/,
    '',
  )
  const isTitle = !/(?:^| )[a-z]/.test(opening)
  const isLabel =
    opening.split(' ').length <= 5 && (isTitle || !SENTENCE_WORD.test(opening)) && !/(?:^| )\d+ /.test(opening)
  if (isLabel && words.test(opening)) return { key: opening, start }
  const last = key.exec(before.replace(/[*=~]+$/, ''))
  return last ? { key: withoutEmphasis(last[0]), start: last.index } : undefined
}

function fieldsIn(prose: string): Found[] {
  const heads = [...prose.matchAll(/(?<!:)::(?!:)(?:\*\*)?[ \t]{0,8}/g)].flatMap(({ 0: colons, index }) => {
    const near = prose.slice(Math.max(0, index - 200), index)
    const before = near.slice(near.lastIndexOf('\n') + 1)
    const named = keyIn(before)
    return named ? { ...named, from: index - before.length + named.start, end: index + colons.length } : []
  })
  return heads.flatMap(({ key, from, end, closer }, at) => {
    const name = trackerName(key)
    const [rest = ''] = restAt(prose, end, heads[at + 1]?.from).split(closer ?? '\n')
    const { length, ...held } = valueIn(rest.replace(/[*=]{2}/g, '').replace(/[ ,;[(]+$/, ''), 'field')
    const to = end + length + (/^[*=]{2}/.test(rest) ? 2 : 0)
    if (length === 0 || !isName(name) || isBookkeeping(name)) return []
    return { name, kind: 'field', ...held, text: prose.slice(from, to), from, to } satisfies Found
  })
}

/** The page of `[[People/Robin|Rob]]` is `robin`. An embedded file and a day's note name nobody. */
function linksIn(text: string, labels: Pick<Span, 'from' | 'to'>[]): Found[] {
  return labels.flatMap(({ from, to }) => {
    const name = trackerName(
      text
        .slice(from, to)
        .replace(/\\?[|#^].*/, '')
        .replace(/^.*\/|\.md$/g, ''),
    )
    const isPage = text.startsWith('[[', from - 2) && text[from - 3] !== '!' && name.length <= 80 && isName(name)
    return isPage ? ({ name, kind: 'tag', link: true, from, to } satisfies Found) : []
  })
}

const ADORNMENT = /^(?:[\u2190-\u2bff\ud83c-\ud83e\udc00-\udfff]|\ufe0f|\u200d)+$/

const WORD_TASK = new RegExp(String.raw`^([ \t]*[-*] (?:(DONE)|${UNDONE_TASK}|\[\]) (?:\[#[A-C]\] )?).*`, 'gm')
/** It is no tracker, and no part of a task's name either. */
const PRIVATE_TAG = /\s[#＃@]private(?![\w-])\S*/gi
/** What the Tasks plug-in and block references add to a task. */
const TASK_SUFFIX = / *(?:[✅📅⏳🛫➕🔁⏫🔼🔽]|\^[\w-]+$).*/u

/** `Meditate 10 min` and `15 min meditate` are one habit, with amounts. A number with no unit is part of the name. */
function withoutAmount(task: string): { own: string } & Pick<Mention, 'value' | 'text'> {
  const text = task.trim().slice(0, 200)
  const [, before, last] = /^(\D+?)(?:[:,]| [-–]| for)? \(?(\d[^()]*?)\)?\.?$/.exec(text) ?? []
  const [, first, after] = /^(\d[\d.,]* ?[a-z]+) (?:of )?(\D+)$/i.exec(text) ?? []
  const [own, written = ''] = before ? [before, last] : [after, first]
  const { length, value } = valueIn(written, 'alone')
  const hasUnit = value?.meanings.every(({ unit }) => unit !== null && isKnownUnit(unit))
  return own && hasUnit && length === written.length ? { own, value, text } : { own: task }
}

/** The trackers of a Markdown text with LF line ends, in order. Its first line is `firstLine`. */
export function mentionsIn(text: string, firstLine: number | null = 1): Mention[] {
  if (!/[#＃@]|::|\[.?\]|\[\[|[-*] [A-Z]{3}/.test(text)) return []
  const { spans, tasks: boxes } = markdownOf(text)
  const prose = blankSpans(text, spans)
  const named = [...tagsIn(prose), ...fieldsIn(prose)].sort((a, b) => a.from - b.from)
  const worded = [...prose.matchAll(WORD_TASK)].map(({ 0: all, 1: head = '', 2: done, index }) => ({
    mark: done ? 'x' : ' ',
    from: index + head.length,
    to: index + all.length,
  }))
  const tasks = [...boxes, ...worded]
  const open: Pick<Span, 'from' | 'to'>[] = []
  const unnamed = tasks.length > 0 ? blankSpans(text, [...named, ...spans.filter(({ kind }) => kind !== 'label')]) : ''
  const habits = tasks.flatMap(({ mark, from, to }): Found | [] => {
    const end = from + (/^.*/.exec(text.slice(from, to))?.[0].length ?? 0)
    if (mark.toLowerCase() !== 'x') open.push({ from, to })
    const { own, ...amount } = withoutAmount(unnamed.slice(from, end).replace(PRIVATE_TAG, '').replace(TASK_SUFFIX, ''))
    const words = own.match(grammarFor(own).name) ?? []
    // Pictures beside words only adorn them.
    const spelled = words.filter((word) => !ADORNMENT.test(word))
    const name = trackerName((spelled.length > 0 ? spelled : words).join(' '))
    return name.length <= 80 && isName(name) ? { name, kind: 'task', ...amount, from, to: end } : []
  })
  const isOpen = new Uint8Array(open.length > 0 ? text.length : 0)
  for (const { from, to } of open) isOpen.fill(1, from, to)
  let [line, lineEnd] = [firstLine ?? 0, text.indexOf('\n')]
  const links = linksIn(
    text,
    spans.filter(({ kind }) => kind === 'label'),
  )
  return [...named, ...habits, ...links]
    .sort((a, b) => a.from - b.from)
    .map(({ from, to: _, ...mention }) => {
      for (; lineEnd >= 0 && lineEnd < from; line++) lineEnd = text.indexOf('\n', lineEnd + 1)
      const undone = isOpen[from] === 1
      return { ...mention, line: firstLine === null ? null : line, ...(undone && { undone }) }
    })
}

/** Nested keys are joined by points, as in `habits.run`. */
export function frontMatterMentions(yaml: string, firstLine = 2): Mention[] {
  return scalarsOf(yaml).flatMap(({ path, text, listed, line: offset }): Mention[] => {
    const [name, line] = [trackerName(path.join('.')), firstLine + offset]
    if (/^tags?$/.test(name)) {
      const tags = (text.match(grammarFor(text).name) ?? []).map(trackerName)
      return tags.filter((tag) => isName(tag) && tag !== 'null').map((tag) => ({ name: tag, kind: 'tag', line }))
    }
    if (text.includes('[[')) return mentionsIn(text, line).filter(({ link }) => link)
    const written = text.trim().slice(0, LONGEST_VALUE)
    const { length, ...held } = /^(?:null|~)$/.test(written)
      ? { length: 0 }
      : valueIn(listed ? `[${written}]` : written, 'alone')
    if (length === 0 || name.length > 80 || !isName(name) || isBookkeeping(name)) return []
    return [{ name, kind: 'field', line, ...held, text: `${path.join('.')}: ${written}` }]
  })
}

/**
 * markdownlint takes a tag that starts a line for a heading, and puts a space into it. No title is meant where a value
 * follows, or in lower case below the heading that etrace gave the journal.
 */
function withTagsJoined(note: Note, text: string, line: number): string {
  if (!/^# [a-z]/m.test(text)) return text
  const journal = findBlock(note, 'user:journal')
  const isBelowHeading = journal && line > lineAt(note, journal.start)
  return text.replace(isBelowHeading ? /^# (?=[a-z])/gm : /^# (?=[a-z][\w/-]*:\d)/gm, '#')
}

/** Feedback is addressed to the agent, and may name a tag without the person having done the thing. */
export function mentionsOf(note: Note): Mention[] {
  const { yaml, passages } = documentOf(note)
  return [
    ...(yaml ? frontMatterMentions(yaml) : []),
    ...passages.flatMap(({ block, text, line }) =>
      block === 'user:feedback'
        ? []
        : mentionsIn(
            withTagsJoined(note, text, line),
            block === LOGGED_REMARKS || block === TABLE_REMARKS ? null : line,
          ),
    ),
  ]
}
